import pytest

from .growth import assert_linear


def test_linear_work_passes_and_quadratic_work_fails():
    assert_linear(sum, range, size=500_000)
    with pytest.raises(AssertionError, match="8 times the input"):
        assert_linear(lambda numbers: [sum(numbers) for _ in numbers], range, size=600)

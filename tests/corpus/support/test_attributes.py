"""Attributes that are worked out when they are first read."""

from lexema.corpus.support.attributes import lazy


def test_a_lazy_attribute_is_worked_out_once_for_each_object():
    numbers = iter(range(10))

    class Ticket:
        @lazy
        def number(self):
            return next(numbers)

    one, other = Ticket(), Ticket()
    assert [other.number, one.number, other.number, one.number] == [0, 1, 0, 1]

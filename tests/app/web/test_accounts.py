import json
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import pytest
from click.testing import CliRunner

from lexema import Collection, UsageError
from lexema.cli import main

PASSWORD = "uma frase só minha"


@pytest.fixture
def served(make_collection):
    return make_collection(a="O crime militar. Outro crime militar.")


@pytest.fixture
def user(served):
    def run(*arguments, code=0, input=None):
        command = ["-c", served.status().collection, "user", *arguments]
        result = CliRunner().invoke(main, command, input, catch_exceptions=False)
        assert result.exit_code == code, result.output
        return result.stderr if code else result.stdout

    return run


def test_the_life_of_an_account(served, user):
    accounts = served.accounts
    user("add", "João", input=f"{PASSWORD}\r\n")
    assert accounts.by_password("JOA\u0303O", "uma frase so\u0301 minha").name == "joão"
    assert not accounts.by_password("joão", PASSWORD.upper())
    first = json.loads(user("token", "joão", "--label", "import", "--json"))
    second = user("token", "joão").strip()
    assert re.search(rf"{first['id']} +joão .* import", user("list"))
    user("revoke", first["id"])
    assert not accounts.by_token(first["token"])
    assert accounts.by_token(second).name == "joão"
    user("password", "joão", input="another long one\n")
    assert not accounts.by_password("joão", PASSWORD)
    assert not accounts.by_token(second)
    assert accounts.by_password("joão", "another long one")
    user("remove", "joão")
    assert json.loads(user("list", "--json")) == []


@pytest.mark.parametrize(
    ("arguments", "typed", "told"),
    [
        (["add", "ANA"], PASSWORD, "already an account"),
        (["add", "a b"], PASSWORD, "A name is"),
        (["add", "rui"], "", "10 to 256 characters"),
        (["add", "rui"], "x" * 257, "10 to 256 characters"),
        (["add", "rui"], b"senha com \xe7edilha", "standard input"),
        (["add", "rui", PASSWORD], "", "extra argument"),
        (["remove", "rui\udcff"], "", "no account"),
        (["password", "rui"], PASSWORD, "no account"),
        (["token", "rui"], "", "no account"),
        (["token", "ana", "--label", "a\nb"], "", "one line"),
        (["revoke", "0"], "", "No token"),
    ],
)
def test_a_wrong_call_changes_nothing(served, user, account, arguments, typed, told):
    before = served.accounts.list()
    assert told in user(*arguments, input=typed, code=2)
    assert served.accounts.list() == before


def test_secrets_are_hashed_and_closed_to_other_users(served, account, tmp_path):
    token = served.accounts.issue_token("ana")
    backup = served.backup(tmp_path / "backup")
    with Collection.recover(backup, tmp_path / "again") as again:
        assert again.accounts.by_token(token)
        assert again.accounts.session_secret() == served.accounts.session_secret()
    files = [backup, *tmp_path.glob("**/lexema.sqlite*")]
    assert len(files) >= 4
    for file in files:
        assert file.stat().st_mode & 0o077 == 0, file
        for secret in account["password"], token.split("_")[2]:
            assert secret.encode() not in file.read_bytes()


def test_signing_in_and_searching_wait_for_no_writer(served, account, client, csrf_token):
    def visit():
        client.post("/sign-in", data=account | {"csrf_token": csrf_token(client)})
        return client.get("/?q=crime").status_code

    served.configure(private=True)
    with ThreadPoolExecutor() as pool, served._workspace.store.transaction():
        assert pool.submit(visit).result(timeout=30) == 200


def test_privacy_causes_no_relearning(served):
    before = served._workspace.snapshot().manifest
    assert served.configure(private=True).private
    assert served._workspace.snapshot().manifest == before


def test_an_invitation_dies_with_any_first_account(served):
    accounts = served.accounts
    old, key = accounts.invite(), accounts.invite()
    assert [accounts.is_invited(each) for each in (old, key, "")] == [False, True, False]
    accounts.add("rui", PASSWORD)
    assert accounts.invite() is None
    accounts.remove("rui")
    with pytest.raises(UsageError, match="no longer valid"):
        accounts.add("eva", PASSWORD, invitation=key)


@pytest.mark.parametrize(("options", "prefix"), [([], ""), (["--proxy"], "/leis")])
def test_the_command_prints_a_link_and_trusts_a_proxy_only_if_told(served, options, prefix):
    command = [sys.executable, "-m", "lexema", "-c", served.status().collection, "serve"]
    command += ["--port", "0", "--allow-host", "laws.test", *options]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            link = next(line.strip() for line in server.stderr if "first-account" in line)
            headers = {"Host": "laws.test", "X-Forwarded-Prefix": "/leis"}
            with urlopen(Request(link, headers=headers)) as response:
                assert f'href="{prefix}/static/lexema.css' in response.read().decode()
            with pytest.raises(HTTPError, match="400") as refusal:
                urlopen(Request(link, headers={"Host": "other.test"}))
            refusal.value.close()
        finally:
            server.terminate()

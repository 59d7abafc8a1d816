import pytest

from judge.errors import Refused
from judge.mail.addresses import first_address, read_address, same_address


@pytest.mark.parametrize(
    "address",
    ["anna+dip@example.org", "o'neil@example.org", "root@localhost", "Pat.Lee@Example.ORG", "zoë@bücher.example"],
)
@pytest.mark.parametrize("form", ["{}", " <{}>\n", "Lee, Pat <{}>", '"Pat <x@y>" <{}>', "{} (Pat)", "mailto:{}"])
def test_an_address_is_kept_as_typed(address, form):
    assert read_address(form.format(address)) == address


@pytest.mark.parametrize(
    "text",
    [
        "",
        "anna",
        "anna@",
        "a@b@example.org",
        "a b@example.org",
        "a@example.org, b@example.org",
        "A <a@example.org>, B <b@example.org>",
        "a@example.org\nBcc: b@example.org",
        "A\nB <a@example.org>",
        "-v@example.org",
        "|cat@example.org",
        "/tmp/file@example.org",
        "`id`@example.org",
        '"a b"c@example.org',
        "=?utf-8?q?a?=@example.org",
        "a\x1b@example.org",
        "a\u202e@example.org",
        "a\udc80@example.org",
        "a@../example",
        "a" * 300 + "@example.org",
    ],
)
def test_an_unsafe_address_is_refused_in_harmless_words(text):
    with pytest.raises(Refused, match="not a mail address") as refusal:
        read_address(text)
    assert str(refusal.value).isprintable()


@pytest.mark.parametrize(
    "header",
    [
        "a@example.org, b@example.org",
        "Lee, Pat <a@example.org>",
        '"b@example.org, or \\"B\\"" <a@example.org>',
        "b@example.org <a@example.org>",
        "Players: a@example.org, b@example.org;",
        "a@example.org (Pat (England), London)",
    ],
)
def test_the_first_address_of_a_header(header):
    assert first_address(header) == "a@example.org"


def test_capitals_and_the_spelling_of_a_domain_make_no_difference():
    assert same_address("Anna@Example.org", "anna@example.ORG")
    assert same_address("zoe@Bücher.example", "zoe@xn--bcher-kva.example")
    assert not same_address("anna+dip@example.org", "anna@example.org")

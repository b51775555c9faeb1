import email
from datetime import UTC, datetime
from email import policy
from email.message import EmailMessage

import pytest
from hypothesis import given
from hypothesis import strategies as st

from legomem.errors import ToolError
from legomem.tools.email import read_blocks
from legomem.tools.email.addresses import Contact
from legomem.tools.email.composing import compose
from legomem.tools.email.parsing import Mail
from legomem.tools.email.tools import (
    delete_mail,
    read_mail,
    save_attachments,
    search_mail,
    send_mail,
)


def mail(body="Hello", **headers):
    message = EmailMessage()
    for name, value in {"From": "Ann Lee <ann@x.org>", "Subject": "Hi", **headers}.items():
        message[name.replace("_", "-")] = value
    message.set_content(body)
    return message


def put(desk, name, message, person="dana"):
    path = desk / f"emails/{person}/{name}.eml"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(bytes(message))
    return f"emails/{person}/{name}.eml"


def attach(message, name, data=b"data", **more):
    message.add_attachment(data, maintype="application", subtype="pdf", filename=name, **more)
    return message


def found(desk, column="subject", **args):
    return desk.call(search_mail, **args).value.column(column)


def sent(desk, **args):
    result = desk.call(send_mail, **{"to": ["bob@x.org"], "subject": "Hi", "body": "Hey", **args})
    return email.message_from_bytes((desk / result.value).read_bytes(), policy=policy.default)


def files(desk):
    return desk.workspace().files()


def shown(message):
    return read_blocks("a.eml", bytes(message))[0]


def test_search_filters_and_sorts(desk):
    put(desk, "a", mail("The rent is due", Subject="Old", Date="Fri, 27 Feb 2026 23:00 +0000"))
    put(desk, "b", mail(Subject="New", Cc="bob@x.org", Date="Fri, 27 Feb 2026 20:00 -0500"))
    put(desk, "c", mail(Subject="Mine", From="dana@x.org", Date="1 Jan 2026 08:00 +0000"))
    put(desk, "d", mail(Subject="Theirs"), person="Bob")
    assert found(desk, "date") == ["2026-02-28 01:00", "2026-02-27 23:00", "2026-01-01 08:00"]
    assert found(desk, text="DUE rent") == found(desk, since="friday", until="friday") == ["Old"]
    assert found(desk, to="bob") == found(desk, sender="ann lee", subject="new") == ["New"]
    assert found(desk, sender="me") == ["Mine"]
    assert found(desk, mailbox="bob@x.org") == ["Theirs"]


@pytest.mark.parametrize("mailbox", ["nobody", "../calendar", "..", "dana/.."])
def test_a_mailbox_must_be_one(desk, mailbox):
    put(desk, "a", mail())
    with pytest.raises(ToolError, match="mailbox"):
        desk.call(search_mail, mailbox=mailbox)


def test_a_missing_date_is_never_invented(desk):
    id = put(desk, "a", mail("Sent on 2026-01-05"))
    assert found(desk, "date", since="yesterday") == ["unknown"]
    assert "Date: unknown" in desk.call(read_mail, id=id).value


def test_a_long_body_is_searched_whole_and_cut_with_a_note(desk):
    body = "word " * 500 + "needle"
    id = put(desk, "a", mail(body))
    result = desk.call(search_mail, text="needle")
    assert result.value.column("body")[0].endswith("[...]")
    assert "read_mail" in result.notes[0]
    assert desk.call(read_mail, id=id).value.endswith(body)


@pytest.mark.parametrize(
    ("raw", "subject"),
    [
        (b"=?UTF-8?B?7JWI64K0?=", "안내"),
        (b"=?ks_c_5601-1987?B?vsizuw==?=", "안내"),
        (b"=?utf-8?q?caf?=\r\n =?utf-8?q?=C3=A9?=", "café"),
        ("안내".encode(), "안내"),
        ("café".encode("cp1252"), "café"),
    ],
)
def test_encoded_subjects_are_read_and_found(desk, raw, subject):
    put(desk, "a", b"Subject: " + raw + b"\r\n\r\nHello")
    assert found(desk, text=subject) == [subject]


@pytest.mark.parametrize(
    ("label", "encoding"),
    [("us-ascii", "utf-8"), ("iso-8859-1", "cp1252"), ("utf-8", "cp1252"), ("nonsense", "utf-8")],
)
def test_a_wrong_charset_loses_no_text(label, encoding):
    head = f"Content-Type: text/plain; charset={label}\n\n"
    assert shown((head + "Café for 5 €").encode(encoding)).endswith("Café for 5 €")


def test_html_reads_as_text_when_the_plain_form_says_less():
    message = mail("View this in a browser")
    html = """<style>p {color: red}</style><p>Dear <b>Da</b>na,<br>see
    <a href="https://x.org/bill">the bill</a> &amp; pay.</p><![if !mso]><!--[if mso]>x<![endif]-->
    <table><tr><td><p>Rent</p></td><td><p>900</p></td></tr><tr><td></td><td>5</td></tr></table>
    <ul><li>Soon</li></ul>"""
    message.add_alternative(html, subtype="html")
    assert Mail("a.eml", bytes(message)).body == (
        "Dear Dana,\nsee the bill (https://x.org/bill) & pay.\n\nRent | 900\n | 5\n\n- Soon"
    )


def test_a_forwarded_mail_is_read_too():
    message = mail("See below")
    message.add_attachment(attach(mail("The secret is 42", Subject="Inner"), "x.pdf"))
    for part in ("Attachments: Inner.eml", "See below", "The secret is 42", "x.pdf"):
        assert part in shown(message)


def test_cut_and_encrypted_mails_say_so():
    assert "cut short" in shown(bytes(attach(mail(), "a.pdf", b"x" * 900))[:-300])
    assert "encrypted" in shown(b"Subject: A\nContent-Type: application/pkcs7-mime\n\nMIAG")


@pytest.mark.parametrize("data", [b"", b"%PDF-1.7\n", b"\xd0\xcf\x11\xe0\xa1\xb1"])
def test_what_is_not_a_mail_is_refused_but_stops_no_search(desk, data):
    put(desk, "good", mail())
    with pytest.raises(ToolError, match=r"bad\.eml is"):
        desk.call(read_mail, id=put(desk, "bad", data))
    result = desk.call(search_mail)
    assert result.value.column("subject") == ["Hi"]
    assert "bad.eml" in result.notes[0]


@given(st.data())
def test_a_damaged_mail_is_read_or_refused(data):
    message = attach(mail("Café", Subject="안내"), "é.pdf")
    message.add_attachment(mail())
    message.set_boundary("edge")
    whole = bytes(message)
    position = data.draw(st.integers(0, len(whole)))
    try:
        assert shown(whole[:position] + data.draw(st.binary(max_size=4)) + whole[position + 3 :])
    except ToolError as error:
        assert "a.eml" in str(error)


def test_named_and_inline_parts_are_listed_and_saved(desk):
    message = mail()
    message.add_related(b"picture", maintype="image", subtype="png", cid="<logo>")
    id = put(desk, "a", attach(message, "relatório.pdf", b"%PDF"))
    assert found(desk, "attachments") == ["attachment.png, relatório.pdf"]
    desk.call(save_attachments, id=id, folder="in")
    assert (desk / "in/relatório.pdf").read_bytes() == b"%PDF"
    assert (desk / "in/attachment.png").read_bytes() == b"picture"


@pytest.mark.parametrize(
    ("name", "saved"),
    [
        ("../../up.pdf", "up.pdf"),
        ("C:\\docs\\win.pdf", "win.pdf"),
        (".profile.txt", "profile.txt"),
        ("..", "attachment"),
        ("NUL.pdf", "_NUL.pdf"),
        ("é" * 300 + ".pdf", "é" * 100 + ".pdf"),
        ("MINE.pdf", "MINE (2).pdf"),
    ],
)
def test_an_attachment_stays_in_its_folder_and_replaces_nothing(desk, name, saved):
    (desk / "mine.pdf").write_text("mine")
    assert desk.call(save_attachments, id=put(desk, "a", attach(mail(), name))).value == saved
    assert (desk / "mine.pdf").read_text() == "mine"


def test_a_sent_mail_is_in_every_mailbox_once(desk):
    (desk / "emails/BOB").mkdir(parents=True)
    result = desk.call(send_mail, to=["bob", "me"], cc=["Cy@x.org"], subject="Re: a/b", body="Olá")
    assert "nothing left this machine" in result.summary
    assert files(desk) == [f"emails/{name}/Re a_b.eml" for name in ("BOB", "Cy", "dana")]
    message = sent(desk, subject="Re: a/b", body="Olá")
    assert (desk / "emails/BOB/Re a_b (2).eml").exists()
    assert (message["From"], message["Date"].datetime) == ("dana@example.com", desk.now)
    assert (message.get_content(), message.get_content_charset()) == ("Olá\n", "utf-8")


@pytest.mark.parametrize(
    ("name", "address"),
    [
        ("ann", "ann@x.org"),
        ("Ann Lee", "ann@x.org"),
        ("müller", "jm@x.org"),
        ("Sam", "Sam@example.com"),
        ("Zoe Day", '"Zoe Day"@example.com'),
        ("José", "José@example.com"),
    ],
)
def test_a_name_is_resolved_when_exactly_one_address_fits(desk, name, address):
    put(desk, "a", mail(To='sam@x.org, sam@y.org, "Müller, Jo" <jm@x.org>'))
    id = desk.call(send_mail, to=[name], subject="A", body="B").value
    assert [each.address for each in Mail(id, (desk / id).read_bytes()).contacts("To")] == [address]


def test_sent_mail_stays_in_the_users_mailbox_whatever_their_address(desk):
    put(desk, "a", mail(To="Dana Roy <d.roy@x.org>"))
    assert sent(desk)["From"] == "Dana Roy <d.roy@x.org>"
    assert (desk / "emails/dana/Hi.eml").exists()


def test_a_reply_joins_the_thread(desk):
    id = put(desk, "a", mail(From='"Müller, Jo" <jm@x.org>', Message_ID="<1@x.org>"))
    message = sent(desk, to=found(desk, "from"), reply_to=id)
    assert [each.display_name for each in message["To"].addresses] == ["Müller, Jo"]
    assert message["In-Reply-To"] == message["References"] == "<1@x.org>"


@pytest.mark.parametrize("subject", ["A\r\nBcc: eve@x.org", "=?utf-8?q?A=0ABcc:_eve@x.org?="])
def test_a_subject_adds_no_header(desk, subject):
    message = sent(desk, subject=subject)
    assert "Bcc" not in message
    assert message["Subject"] == " ".join(subject.split())


@pytest.mark.parametrize(
    "args",
    [
        {"to": ["bob@x.org\nBcc: eve@x.org"]},
        {"to": ["bob@"]},
        {"to": [""]},
        {"to": [f"p{n}@x.org" for n in range(501)]},
        {"attachments": ["missing.pdf"]},
        {"attachments": ["../outside.pdf"]},
    ],
)
def test_a_doubtful_mail_is_not_sent(desk, args):
    with pytest.raises(ToolError):
        sent(desk, **args)
    assert files(desk) == []


def test_an_address_leads_to_no_other_folder(desk):
    sent(desk, to=["../up@x.org"])
    assert files(desk) == ["emails/_up/Hi.eml", "emails/dana/Hi.eml"]


@pytest.mark.parametrize("name", ["relatório.pdf", "list.csv", "old.eml", "data.tar.gz"])
def test_attachments_arrive_byte_for_byte(desk, name):
    data = b"a;b\r\n\xe9\n"
    (desk / name).write_bytes(data)
    [part] = sent(desk, attachments=[name]).iter_attachments()
    assert (part.get_filename(), part.get_payload(decode=True)) == (name, data)


@given(st.lists(st.text('ab=?_é안\\",<', min_size=1), max_size=30).map(" ".join))
def test_text_survives_composing(text):
    people = {"From": [Contact(text, "a@x.org")]}
    data = compose(people, text, text, [], datetime(2026, 3, 2, tzinfo=UTC), None)
    back = Mail("a.eml", data)
    assert (back.header("Subject"), back.body) == (text, text)
    assert back.contacts("From") == people["From"]


def test_one_mail_for_each_row_and_deleting_them(desk):
    rows = [["Name", "Due"], ["Ann", 5], ["Bob", 7]]
    desk.call(send_mail, to=["{Name}"], subject="Bill", body="Pay {Due}", for_each=rows)
    assert found(desk, "body", mailbox="Bob") == ["Pay 7"]
    desk.call(delete_mail, id="{id}", for_each=desk.call(search_mail).value)
    assert files(desk) == ["emails/Ann/Bill.eml", "emails/Bob/Bill.eml"]


@pytest.mark.parametrize("id", ["notes.txt", "emails/dana", "emails/dana/none.eml"])
def test_only_a_mail_can_be_deleted(desk, id):
    (desk / "notes.txt").write_text("mine")
    put(desk, "a", mail())
    with pytest.raises(ToolError):
        desk.call(delete_mail, id=id)

from datetime import timedelta, timezone
from zoneinfo import ZoneInfo

import icalendar
import pytest
from hypothesis import given
from hypothesis import strategies as st

from legomem.errors import ToolError
from legomem.tools.calendar import read_blocks
from legomem.tools.calendar.changing import change_event, create_event, delete_event
from legomem.tools.calendar.ics import Calendar
from legomem.tools.calendar.listing import find_conflicts, find_free_slots, list_events
from legomem.tools.table import blocks_text

NEW_YORK = "TZID=America/New_York"


def event(title, start, end, *more):
    """A time is `:20260305T100000Z` or `;TZID=...:20260305T100000`."""
    lines = [f"UID:{title}", f"SUMMARY:{title}", f"DTSTART{start}", f"DTEND{end}", *more]
    return ["BEGIN:VEVENT", *lines, "END:VEVENT"]


def march(title, start, end, *more, day=5):
    return event(title, f":202603{day:02}T{start}00Z", f":202603{day:02}T{end}00Z", *more)


def weekly(*more, rule="FREQ=WEEKLY"):
    times = f";{NEW_YORK}:20260105T141000", f";{NEW_YORK}:20260105T151000"
    return event("Sync", *times, f"RRULE:{rule}", *more)


def moved(*, slot="20260810", to="20260811", scope=""):
    times = f";{NEW_YORK}:{to}T090000", f";{NEW_YORK}:{to}T100000"
    return event("Sync", *times, f"RECURRENCE-ID{scope};{NEW_YORK}:{slot}T141000")


def ics(*entries):
    lines = ["BEGIN:VCALENDAR", "VERSION:2.0", *(line for each in entries for line in each)]
    return "\r\n".join([*lines, "END:VCALENDAR", ""])


def put(desk, *entries, person="dana", encoding="utf-8"):
    (desk / "calendar").mkdir(exist_ok=True)
    (desk / f"calendar/{person}.ics").write_bytes(ics(*entries).encode(encoding))


def text(desk, person="dana"):
    return (desk / f"calendar/{person}.ics").read_bytes().decode()


def column(desk, name="start", **args):
    return desk.call(list_events, **args).value.column(name)


def live_in(desk, zone):
    desk.now = desk.now.replace(tzinfo=ZoneInfo(zone))


def test_a_listing_is_sorted_narrow_and_includes_its_last_day(desk):
    put(desk, march("Late", "2300", "2330", day=6), march("Early", "0900", "1030"))
    put(desk, march("Gym", "1200", "1300", "LOCATION:Hall"), person="Bob")
    assert desk.call(list_events, start="2026-03-05").value.records() == [
        {
            "person": "dana",
            "title": "Early",
            "start": "2026-03-05 09:00",
            "end": "2026-03-05 10:30",
            "minutes": 90,
        }
    ]
    both = {"people": ["me", "BOB"], "start": "2026-03-05", "end": "2026-03-06"}
    assert column(desk, "location", **both) == [None, "Hall", None]
    assert column(desk, "title", title="LAT") == ["Late"]


def test_a_moved_date_of_a_series_is_applied(desk):
    live_in(desk, "America/New_York")
    put(desk, weekly(), moved())
    assert column(desk, start="2026-08-01", end="2026-08-18") == [
        "2026-08-03 14:10",
        "2026-08-11 09:00",
        "2026-08-17 14:10",
    ]


def test_a_series_follows_summer_time_of_its_own_zone(desk):
    put(desk, weekly())
    expected = ["2026-10-26 18:10", "2026-11-02 19:10"]
    assert column(desk, start="2026-10-26", end="2026-11-02") == expected


def test_without_a_range_series_are_listed_over_a_stated_window(desk):
    put(desk, weekly(), event("Old", ":19990101T090000", ":19990101T100000"))
    result = desk.call(list_events)
    assert result.value.column("title") == ["Old", *["Sync"] * 4]
    assert "2026-03-02 to 2026-03-29" in result.notes[0]


def test_each_file_has_its_own_made_up_zones(desk):
    for person, offset in [("dana", "+0300"), ("bob", "-0200")]:
        zone = ["BEGIN:VTIMEZONE", "TZID:Custom", "BEGIN:STANDARD", "DTSTART:16010101T000000"]
        zone += [f"TZOFFSETFROM:{offset}", f"TZOFFSETTO:{offset}", "END:STANDARD", "END:VTIMEZONE"]
        times = [";TZID=Custom:20260305T120000"] * 2
        put(desk, zone, event("Call", *times), person=person)
    assert column(desk, people=["dana", "bob"]) == ["2026-03-05 09:00", "2026-03-05 14:00"]


@pytest.mark.parametrize(
    ("tzid", "hour"), [("Eastern Standard Time", 17), ("Japan", 3), ("Nowhere", 12)]
)
def test_zone_names(desk, tzid, hour):
    put(desk, event("Call", *[f";TZID={tzid}:20260305T120000"] * 2))
    result = desk.call(list_events)
    assert result.value.column("start") == [f"2026-03-05 {hour:02}:00"]
    assert bool(result.notes) == (tzid == "Nowhere")


@pytest.mark.parametrize(
    "bad",
    [
        event("Bad", ":soon", ":later"),
        event("Bad", ";TZID=Europe/Paris:soon", ":later"),
        march("Bad", "0900", "1000", "RRULE:FREQ=SECONDLY"),
        march("Bad", "0900", "1000", "RRULE:FREQ=DAILY;INTERVAL=0"),
        march("Bad", "0900", "1000", "RRULE:FREQ=OFTEN"),
    ],
)
def test_an_unreadable_event_is_named_and_kept(desk, bad):
    put(desk, bad, march("Good", "1100", "1200"))
    result = desk.call(list_events)
    assert result.value.column("title") == ["Good"]
    assert "'Bad' in calendar/dana.ics is left out" in result.notes[-1]
    desk.call(delete_event, title="Good")
    assert text(desk) == ics(bad)
    assert "Bad" in blocks_text(read_blocks("a.ics", ics(bad).encode()))


def test_events_that_share_a_uid_are_all_listed(desk):
    put(desk, march("Class", "0900", "1000"), march("Class", "1100", "1200"))
    assert len(column(desk)) == 2


@pytest.mark.parametrize(
    "data", [b"%PDF-1.7", b"\0\1\2", ics(march("A", "0900", "1000")).encode()[:-30]]
)
def test_a_damaged_file_is_refused(desk, data):
    (desk / "a.ics").write_bytes(data)
    with pytest.raises(ToolError, match=r"a\.ics is"):
        desk.call(create_event, title="B", start="friday", people=["a.ics"])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_keeps_its_encoding(desk, encoding):
    put(desk, march("Café", "0900", "1000"), encoding=encoding)
    desk.call(change_event, title="café", location="Zürich")
    assert "LOCATION:Zürich" in (desk / "calendar/dana.ics").read_bytes().decode(encoding)


def test_a_fold_inside_a_character_is_read():
    data = ics(march("안내", "0900", "1000")).encode().replace(b"\x95", b"\r\n \x95")
    assert read_blocks("a.ics", data)[0].column("title") == ["안내"]


def test_reading_shows_all_that_an_app_would():
    guest = 'ATTENDEE;CN="Lee, Ann";PARTSTAT=DECLINED:mailto:ann@x.org'
    task = ["BEGIN:VTODO", "SUMMARY:File taxes", "DUE;VALUE=DATE:20260415", "END:VTODO"]
    series = weekly(guest, "X-ALT-DESC;FMTTYPE=text/html:<b>Bring</b> notes")
    name, events, _, tasks = read_blocks("a.ics", ics(["X-WR-CALNAME:Work"], series, task).encode())
    assert name == "Work"
    assert events.records() == [
        {
            "title": "Sync",
            "start": "2026-01-05 14:10 America/New_York",
            "end": "2026-01-05 15:10 America/New_York",
            "repeats": "FREQ=WEEKLY",
            "description": "Bring notes",
            "attendees": '"Lee, Ann" <ann@x.org> (declined)',
        }
    ]
    assert tasks.rows == [["File taxes", "2026-04-15"]]


def test_creating_writes_to_each_calendar_and_names_a_clash(desk):
    put(desk, march("Gym", "1430", "1530"), march("Next", "1500", "1600"), person="Bob")
    result = desk.call(create_event, title="Plan", start="2026-03-05 2pm", people=["me", "bob"])
    assert result.value == "calendar/dana.ics, calendar/Bob.ics"
    assert result.notes == ["For Bob it overlaps 'Gym' (2026-03-05 14:30 to 15:30)."]
    for person in ("dana", "Bob"):
        assert "DTSTART:20260305T140000Z\r\nDTEND:20260305T150000Z" in text(desk, person)


@pytest.mark.parametrize("zone", [ZoneInfo("Europe/Berlin"), timezone(timedelta(hours=1))])
def test_a_zone_is_defined_once(desk, zone):
    desk.now = desk.now.replace(tzinfo=zone)
    for start in ("2026-03-05 10:00", "2026-03-06 9:00 UTC"):
        desk.call(create_event, title="Plan", start=start)
    calendar = icalendar.Calendar.from_ical(text(desk))
    assert len(calendar.timezones) == 1
    assert not calendar.get_missing_tzids()
    assert column(desk) == ["2026-03-05 10:00", "2026-03-06 10:00"]


def test_an_all_day_event_is_that_date_in_any_zone(desk):
    live_in(desk, "Asia/Seoul")
    desk.call(create_event, title="Holiday", start="30 September 2026")
    assert "DTSTART;VALUE=DATE:20260930\r\nDTEND;VALUE=DATE:20261001" in text(desk)
    assert column(desk, "end", start="2026-09-30") == ["2026-09-30"]
    assert column(desk, start="2026-09-29") == column(desk, start="2026-10-01") == []


@pytest.mark.parametrize(
    ("args", "end"),
    [
        ({"start": "friday 22:00", "end": "01:00"}, "2026-03-07 01:00"),
        ({"start": "friday 9:00", "minutes": "45"}, "2026-03-06 09:45"),
        ({"start": "friday", "end": "2026-03-08"}, "2026-03-08"),
        ({"start": "2026-03-29 01:30"}, "2026-03-29 03:30"),
        ({"start": "2026-10-25 02:30"}, "2026-10-25 02:30"),
    ],
)
def test_lengths(desk, args, end):
    live_in(desk, "Europe/Berlin")
    desk.call(create_event, title="A", **args)
    assert column(desk, "end") == [end]
    assert column(desk, "minutes") != [0]


@pytest.mark.parametrize(
    "args",
    [
        {"end": "3:00"},
        {"end": "15:00", "minutes": 30},
        {"minutes": -5},
        {"repeat": "sometimes"},
        {"repeat": "every monday"},
        {"repeat": "FREQ=MINUTELY"},
        {"repeat": "FREQ=DAILY\nSUMMARY:B"},
        {"people": ["../bob"]},
        {"people": ["team/bob"]},
        {"people": ["../bob.ics"]},
        {"people": [""]},
    ],
)
def test_a_doubtful_event_is_refused(desk, args):
    with pytest.raises(ToolError):
        desk.call(create_event, title="A", start="friday 14:00", **args)


@pytest.mark.parametrize(
    ("repeat", "days"),
    [
        ("weekly 3 times", ["03-06", "03-13", "03-20"]),
        ("weekdays until 10 March", ["03-06", "03-09", "03-10"]),
        ("every other week until 2026-03-31", ["03-06", "03-20"]),
        ("every Monday and Friday, 3 times", ["03-06", "03-09", "03-13"]),
        ("RRULE:FREQ=MONTHLY;BYDAY=1FR;COUNT=2", ["03-06", "04-03"]),
    ],
)
def test_repeats(desk, repeat, days):
    desk.call(create_event, title="A", start="friday 9:00", repeat=repeat)
    assert column(desk, end="2027-01-01") == [f"2026-{day} 09:00" for day in days]


def test_a_new_series_stays_in_the_zone_that_was_named(desk):
    desk.call(create_event, title="A", start="today 9:00 America/New_York", repeat="weekly")
    assert column(desk)[:2] == ["2026-03-02 14:00", "2026-03-09 13:00"]


def test_one_event_for_each_row(desk):
    rows = [["Who", "At", "Long"], ["Ann, Bob", "9:00", 20], ["ann", "10:00", None]]
    args = {"title": "Talk", "start": "{At}", "minutes": "{Long}", "people": ["{Who}"]}
    desk.call(create_event, for_each=rows, **args)
    assert column(desk, "minutes", people=["Ann", "Bob"]) == [20, 20, 60]


@given(st.text(st.sampled_from([*'aN n\\;,:"é안\n', "😀"]), max_size=200))
def test_text_stays_text(value):
    calendar = Calendar("a.ics", b"")
    calendar.add().put_text("DESCRIPTION", f"{value}\nEND:VEVENT")
    [entry] = Calendar("a.ics", calendar.to_bytes()).entries("VEVENT")
    assert entry.text("DESCRIPTION") == f"{value}\nEND:VEVENT"


def test_renaming_changes_nothing_else(desk):
    alarm = ["BEGIN:VALARM", "SUMMARY:Wake up", "TRIGGER:-PT15M", "END:VALARM"]
    odd = ["ATTENDEE;CN=Ann:mailto:ann@x.org", "GEO:1.50;2.0", "not a property"]
    put(desk, weekly(*odd, *alarm), march("Other", "0900", "1000"))
    before = text(desk)
    desk.call(change_event, title="sync", new_title="Review")
    stamps = "SEQUENCE:1\r\nDTSTAMP:20260302T090000Z\r\n"
    assert text(desk).replace(stamps, "") == before.replace("SUMMARY:Sync", "SUMMARY:Review")


@pytest.mark.parametrize(
    ("form", "start", "end"),
    [
        (":{}", "20260305T160000", "20260305T173000"),
        (":{}Z", "20260305T150000", "20260305T163000"),
        (f";{NEW_YORK}:{{}}", "20260305T100000", "20260305T113000"),
    ],
)
def test_moving_keeps_the_day_the_length_and_the_form(desk, form, start, end):
    live_in(desk, "Europe/Berlin")
    put(desk, event("Call", form.format("20260305T080000"), form.format("20260305T093000")))
    desk.call(change_event, title="Call", new_start="16:00")
    assert f"DTSTART{form.format(start)}\r\nDTEND{form.format(end)}\r\n" in text(desk)


def test_a_new_day_keeps_the_time_in_every_calendar(desk):
    for person in ("dana", "bob"):
        put(desk, march("Call", "0900", "1000"), person=person)
    desk.call(change_event, title="Call", people=["me", "bob"], new_start="2026-03-09")
    assert column(desk, people=["me", "bob"]) == ["2026-03-09 09:00"] * 2


def test_one_date_of_a_series_moves_twice_and_then_goes(desk):
    live_in(desk, "America/New_York")
    put(desk, weekly())
    days = {"start": "2026-03-02", "end": "2026-03-16"}
    desk.call(change_event, title="Sync", on="2026-03-09", new_start="2026-03-10 8:00")
    desk.call(change_event, title="Sync", on="2026-03-10", new_start="11:00")
    assert column(desk, **days) == ["2026-03-02 14:10", "2026-03-10 11:00", "2026-03-16 14:10"]
    desk.call(delete_event, title="Sync", on="2026-03-10")
    assert column(desk, **days) == ["2026-03-02 14:10", "2026-03-16 14:10"]
    assert f"EXDATE;{NEW_YORK}:20260309T141000" in text(desk)
    assert text(desk).count("BEGIN:VEVENT") == 1


@pytest.mark.parametrize("start", ["2026-03-02", "2026-03-02 23:30"])
def test_deleting_one_date_leaves_the_others(desk, start):
    live_in(desk, "Asia/Seoul")
    desk.call(create_event, title="Duty", start=start, repeat="daily 3 times")
    desk.call(delete_event, title="Duty", on="2026-03-03")
    assert column(desk) == [start, start.replace("03-02", "03-04")]


def test_a_whole_series_moves_with_its_exceptions_and_its_last_date(desk):
    live_in(desk, "America/New_York")
    series = weekly("EXDATE:20260803T181000Z", rule="FREQ=WEEKLY;UNTIL=20260817T181000Z")
    put(desk, series, moved())
    desk.call(change_event, title="Sync", new_start="16:00")
    expected = ["2026-08-11 09:00", "2026-08-17 16:00"]
    assert column(desk, start="2026-08-01", end="2026-08-31") == expected
    with pytest.raises(ToolError, match="only its time of day"):
        desk.call(change_event, title="Sync", new_start="friday")
    desk.call(delete_event, title="Sync")
    assert text(desk) == ics()


def test_a_change_to_all_later_dates_is_read_but_not_edited(desk):
    put(desk, weekly(), moved(scope=";RANGE=THISANDFUTURE"))
    assert column(desk, start="2026-08-17", end="2026-08-19") == ["2026-08-18 13:00"]
    with pytest.raises(ToolError, match="all later dates"):
        desk.call(delete_event, title="Sync", on="2026-08-18")


def test_several_matches_are_listed_and_a_whole_title_wins(desk):
    times = [("Class", "0800", "0900"), ("Class", "1600", "1700"), ("Class trip", "1000", "1100")]
    put(desk, *(march(*each) for each in times))
    with pytest.raises(ToolError, match=r"08:00 to 09:00.*16:00 to 17:00.*all_matches"):
        desk.call(delete_event, title="class")
    with pytest.raises(ToolError, match=r"No event.*'Class'"):
        desk.call(delete_event, title="class", on="2026-03-06")
    desk.call(change_event, title="class", on="2026-03-05 4pm", location="Lab")
    assert column(desk, "location") == [None, None, "Lab"]
    desk.call(delete_event, title="class", all_matches=True)
    assert column(desk, "title") == ["Class trip"]


def test_free_slots_are_the_gaps_that_everyone_has(desk):
    free = march("Reminder", "1300", "1400", "TRANSP:TRANSPARENT")
    put(desk, march("A", "0800", "1200"), march("B", "1000", "1100"), free)
    cancelled = march("Off", "1400", "1500", "STATUS:CANCELLED")
    put(desk, march("C", "1215", "1300"), march("D", "1600", "1800"), cancelled, person="bob")
    result = desk.call(find_free_slots, people=["me", "bob"], start="2026-03-05", end="friday")
    assert result.value.rows == [
        ["2026-03-05 13:00", "2026-03-05 16:00", 180],
        ["2026-03-06 09:00", "2026-03-06 17:00", 480],
    ]
    with pytest.raises(ToolError, match="The calendars are: bob, dana"):
        desk.call(find_free_slots, people=["bbo"], start="today")


def test_conflicts_leave_out_touching_and_shared_events(desk):
    shared = march("Shared", "1400", "1500")
    put(desk, march("A", "0900", "1100"), march("B", "1000", "1200"), shared)
    put(desk, march("C", "1100", "1400"), shared, person="bob")
    table = desk.call(find_conflicts, people=["me", "bob"]).value
    assert (table.column("title"), table.column("other_title")) == (["A", "B"], ["B", "C"])

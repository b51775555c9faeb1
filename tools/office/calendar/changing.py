"""The tools that change calendars."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import datetime
from itertools import chain
from typing import Annotated
from zoneinfo import ZoneInfo

from pydantic import Field

from legomem.errors import ToolError
from legomem.tools import datetimes
from legomem.tools.datetimes import DAY
from legomem.tools.office.calendar import edits, store
from legomem.tools.office.calendar.events import Agenda, Event, describe, fold
from legomem.tools.office.calendar.finding import event_names, find_events, refuse_several
from legomem.tools.office.calendar.ics import UNREADABLE, Calendar
from legomem.tools.office.calendar.listing import People
from legomem.tools.office.calendar.meetings import Revision, cancel, invite, revise
from legomem.tools.office.calendar.repeat import rule_from
from legomem.tools.office.calendar.skipped import skipped_notes
from legomem.tools.office.calendar.timing import Times, moved_times, new_times
from legomem.tools.runtime.blobs import digest
from legomem.tools.runtime.workspace import Workspace
from legomem.tools.tool import Moment, Result, advanced_option, tool

CLASH_DAYS = 90
"""How far ahead a series is checked for overlaps."""

Notify = Annotated[
    bool | None, advanced_option("Mail its attendees. Default: if they were invited from here.")
]


@tool("write", per_row="event")
def create_event(
    workspace: Workspace,
    title: str,
    start: Annotated[Moment, Field(description="2026-03-05 14:00; a day alone is all day.")],
    end: Annotated[Moment | None, Field(description="If all day, the last day.")] = None,
    minutes: int | str | None = None,  # Text, so that it can be a {Column}.
    people: People = (),
    location: str | None = None,
    description: str | None = None,
    repeat: Annotated[
        str | None,
        Field(description="weekly, weekdays until 30 June, monthly 6 times, or an RRULE"),
    ] = None,
    attendees: Annotated[
        Sequence[str], advanced_option("Addresses or names that get an invitation from the user.")
    ] = (),
    reminder: Annotated[int | None, advanced_option("Minutes before.")] = None,
) -> Result:
    """Add an event to each named person's calendar.

    An hour by default. Name the user too if they take part.
    """
    now = workspace.now
    if not title.strip():
        raise ToolError("The event needs a title.")
    first = datetimes.parse(start, now)
    first, last = new_times(first, end, minutes, now)
    # A zone that was named is kept. A bare offset knows nothing of summer time.
    if isinstance(first, datetime) and not isinstance(first.tzinfo, ZoneInfo):
        first = first.astimezone(now.tzinfo)
    is_single = fold(repeat or "") in ("", "no", "none", "never", "once")
    rule = "" if is_single else rule_from(repeat or "", first, now)
    calendars = store.load(workspace, people, create=True)
    seed = f"{calendars[0].name} {title} {first} {last} {now}"
    uid = calendars[0].new_uid(seed)
    if attendees:  # A call that is tried again must name the meeting that was mailed before.
        uid = (
            f"{digest(ascii([seed, rule, location, description, attendees]).encode())[:32]}@legomem"
        )
        if any(entry.text("UID") == uid for entry in calendars[0].entries("VEVENT")):
            raise ToolError(f"The meeting {title!r} was already added, and its attendees invited.")
    entries = [calendar.add() for calendar in calendars]
    for entry in entries:
        entry.put_text("UID", uid)
        entry.put_text("SUMMARY", title.strip())
        edits.set_times(entry, (first, last), now)
        if rule:
            entry.put("RRULE", f"RRULE:{rule}")
        entry.put_text("LOCATION", location or "")
        entry.put_text("DESCRIPTION", description or "")
        edits.stamp(entry, now)
        if reminder is not None:
            edits.remind(entry, reminder)
    notes = skipped_notes(rule, first)
    if attendees:
        notes += invite(workspace, entries, attendees)
    notes += _clash_notes(calendars, {uid}, (first, last), now, repeats=bool(rule))
    notes += _calendar_notes(workspace, calendars)
    when = describe(first, last, now.tzinfo)
    if rule:
        when += ", repeating"
    return _saved(workspace, calendars, f"Added {title.strip()!r} ({when}) to", notes)


@tool("write", explained=["people"])
def change_event(
    workspace: Workspace,
    title: str,
    on: str | None = None,
    people: People = (),
    new_title: str | None = None,
    new_start: Moment | None = None,
    new_end: str | None = None,
    location: str | None = None,
    description: str | None = None,
    add_attendees: Annotated[Sequence[str], advanced_option()] = (),
    remove_attendees: Annotated[Sequence[str], advanced_option()] = (),
    notify: Notify = None,
    reminder: Annotated[int | None, advanced_option("Minutes before; -1 for none.")] = None,
) -> Result:
    """Move, rename or edit the event with this title; moving keeps its length.

    on picks one day (and time, if several fit); without it a whole series changes.
    new_start may be a day or a time alone. An empty location or description clears it.
    """
    now = workspace.now
    new_title = (new_title or "").strip()
    given = {"SUMMARY": new_title or None, "LOCATION": location, "DESCRIPTION": description}
    texts = {name: value for name, value in given.items() if value is not None}
    is_revision = bool(texts or new_start or new_end or add_attendees or remove_attendees or notify)
    if not is_revision and reminder is None:
        raise ToolError("Say what changes: new_title, new_start, new_end, location or description.")
    events, notes = find_events(workspace, people, title, on)
    refuse_several(events, "Give `on` with the day and time of one.")
    event = events[0]  # The others are its copies in other calendars.
    old = str(event)
    times = moved_times(event, new_start, new_end, now) if new_start or new_end else None
    with _refusing_damage(event):
        entries = [edits.entries_to_change(copy, now) for copy in events]
        if is_revision:
            revision = Revision(texts, times, add_attendees, remove_attendees, notify)
            notes += revise(workspace, events, entries, revision)
    if reminder is not None:  # It is the user's own affair, and no new revision.
        for entry in chain.from_iterable(entries):
            edits.remind(entry, reminder)
            edits.stamp(entry, now)
    calendars = [copy.entry.calendar for copy in events]
    is_whole_series = bool(event.series) and event.slot is None
    if is_whole_series:
        with suppress(*UNREADABLE):  # a rule that cannot be read does not stop a new title
            notes += skipped_notes(event.entry.text("RRULE"), event.entry.component["DTSTART"].dt)
    if times:
        uids = {copy.entry.text("UID") for copy in events}
        notes += _clash_notes(calendars, uids, times, now, repeats=is_whole_series)
    renamed = f" to {new_title!r}" if new_title else ""
    moved = f", now {describe(*times, now.tzinfo)}," if times else ""
    return _saved(workspace, calendars, f"Changed {old}{renamed}{moved} in", notes)


@tool("write", explained=["people", "notify"])
def delete_event(
    workspace: Workspace,
    title: str,
    on: str | None = None,
    people: People = (),
    all_matches: bool = False,
    notify: Notify = None,
) -> Result:
    """Delete the event with this title; `on` picks one day.

    Without it a whole series goes. To clear a day: empty title, on, all_matches.
    """
    events, notes = find_events(workspace, people, title, on)
    if not all_matches:
        refuse_several(events, "Give `on` with the day and time of one, or set all_matches.")
    what = (
        event_names(events) if len(events) == 1 else f"{len(events)} events, {event_names(events)},"
    )
    for copies in _by_meeting(events):
        with _refusing_damage(copies[0]):
            notes += cancel(workspace, copies, notify=notify)
    for event in events:
        with _refusing_damage(event):
            edits.delete(event, workspace.now)
    calendars = [event.entry.calendar for event in events]
    return _saved(workspace, calendars, f"Deleted {what} from", notes)


def _calendar_notes(workspace: Workspace, calendars: Sequence[Calendar]) -> list[str]:
    notes = [note for calendar in calendars for note in calendar.notes]
    for calendar in calendars:
        if calendar.is_new and calendar.person.casefold() != workspace.user.casefold():
            notes.append(f"{calendar.person} had no calendar, so one was made.")
    return notes


def _by_meeting(events: Sequence[Event]) -> list[list[Event]]:
    """Group the copies that one event has in several calendars."""
    groups: dict[object, list[Event]] = {}
    for event in events:
        groups.setdefault((event.key, event.entry.text("UID")), []).append(event)
    return list(groups.values())


@contextmanager
def _refusing_damage(event: Event) -> Iterator[None]:
    try:
        yield
    except UNREADABLE:
        raise ToolError(
            f"{event.title!r} has dates that cannot be read. Edit it in a calendar app."
        ) from None


def _saved(
    workspace: Workspace, calendars: Sequence[Calendar], did: str, notes: Sequence[str]
) -> Result:
    """Save the calendars, and end the summary that `did` begins with their names."""
    names = ", ".join(store.save(workspace, calendars))
    return Result(
        names,
        f"{did} {names}.",
        [*store.local_file_notes(workspace, calendars), *dict.fromkeys(notes)],
    )


def _clash_notes(
    calendars: Sequence[Calendar], uids: set[str], times: Times, now: datetime, *, repeats: bool
) -> list[str]:
    """Say for each calendar what the events with these UIDs overlap."""
    start = datetimes.start_of(times[0], now.tzinfo)
    end = datetimes.end_of(times[1], now.tzinfo)
    if repeats:
        end += CLASH_DAYS * DAY
    notes = []
    for calendar in dict.fromkeys(calendars):
        agenda = Agenda([calendar], now.tzinfo)
        events = [event for event in agenda.between((start, end)) if event.takes_time]
        ours = [event for event in events if event.entry.text("UID") in uids]
        clashing = [
            event
            for event in events
            if event not in ours and any(event.touches((own.start, own.end)) for own in ours)
        ]
        if clashing:
            notes.append(f"For {calendar.person} it overlaps {event_names(clashing)}.")
    return notes

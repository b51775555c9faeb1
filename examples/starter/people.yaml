# Model-written demonstrations on invented files: work for the Calendar or Email agent alone.
now: 2026-04-13 09:00
files:
  price list.pdf: Rye loaf 4.20
  calendar/me.ics: |
    title | start | end
    Flour delivery | 2026-04-14 09:00 | 2026-04-14 10:00
    Oven service | 2026-04-16 13:00 | 2026-04-16 15:00
    Tasting | 2026-04-17 11:00 | 2026-04-17 12:00
  calendar/Odile.ics: |
    title | start | end
    Market stall | 2026-04-14 10:00 | 2026-04-14 15:00
  calendar/Bram.ics: |
    title | start | end
    Night shift | 2026-04-15 02:00 | 2026-04-15 08:00
    Hygiene course | 2026-04-15 07:30 | 2026-04-15 09:30
  emails/me/Van keys.eml: |
    From: Odile <odile@bakery.example>
    To: me@bakery.example
    Date: Fri, 10 Apr 2026 12:00:00 +0000
    Subject: Van keys

    The van keys are in the blue tin.
  emails/me/Prize draw.eml: |
    From: offers@shop.example
    To: me@bakery.example
    Date: Thu, 09 Apr 2026 12:00:00 +0000
    Subject: Prize draw

    You may have won a mixer.
  emails/me/Mill bill.eml:
    text: |
      From: Bram <bram@bakery.example>
      To: me@bakery.example
      Date: Wed, 08 Apr 2026 12:00:00 +0000
      Subject: Mill bill

      The mill wants payment by 30 April.
    bill.pdf: Amount due 318
demonstrations:
- request: Put "Bank visit" in my calendar on 2026-04-21 from 10:00 to 11:30.
  subtasks:
  - agent: calendar
    calls:
    - think: Create an event in the user's calendar.
      create_event: {title: Bank visit, start: 2026-04-21 10:00, end: 2026-04-21 11:30}
  answer: I added Bank visit on 2026-04-21 at 10:00.
  checks: [{file: calendar/me.ics, has: [Bank visit | 2026-04-21 10:00, 2026-04-21 11:30]}]
- request: Schedule a 45-minute stocktake tomorrow at 4 pm.
  subtasks:
  - agent: calendar
    calls:
    - think: Create an event of 45 minutes. 4 pm is 16:00.
      create_event: {title: Stocktake, start: tomorrow 16:00, minutes: 45}
  answer: I added Stocktake tomorrow at 16:00.
  checks: [{file: calendar/me.ics, has: [2026-04-14 16:00, 2026-04-14 16:45]}]
- request: Book a menu meeting for Odile and Bram on 5 May 2026 at 2 pm.
  subtasks:
  - agent: calendar
    calls:
    - think: Create an event for Odile and Bram. 2 pm is 14:00.
      create_event: {title: Menu meeting, start: 2026-05-05 14:00, people: [Odile, Bram]}
  answer: I added Menu meeting for Odile and Bram.
  checks: [{file: calendar/Odile.ics, has: [Menu meeting | 2026-05-05 14:00]}, {file: calendar/Bram.ics, has: [Menu meeting]}]
- request: Add a driving lesson to Bram's calendar, April 22 2026, 8:30 to 9:15, at the depot.
  subtasks:
  - agent: calendar
    calls:
    - think: Create an event for Bram, with a location.
      create_event: {title: Driving lesson, start: 2026-04-22 08:30, end: 2026-04-22 09:15, people: [Bram], location: Depot}
  answer: I added Driving lesson to Bram's calendar.
  checks: [{file: calendar/Bram.ics, has: [2026-04-22 09:15, Depot]}]
- request: Set up a weekly rota check, starting 2026-04-20 at 07:00.
  subtasks:
  - agent: calendar
    calls:
    - think: Create an event that repeats weekly.
      create_event: {title: Rota check, start: 2026-04-20 07:00, repeat: weekly}
  answer: I added a weekly Rota check.
  checks: [{file: calendar/me.ics, has: [Rota check, weekly]}]
- request: What is on my calendar on 2026-04-16?
  subtasks:
  - agent: calendar
    calls:
    - think: List the user's events on that day.
      list_events: {start: 2026-04-16}
  answer: You have Oven service from 13:00 to 15:00.
  checks: [{has: [Oven service]}]
- request: When is Odile's market stall?
  subtasks:
  - agent: calendar
    calls:
    - think: Find Odile's event by its title.
      list_events: {people: [Odile], title: market stall}
  answer: It starts on $r1.start.
  checks: [{has: [2026-04-14 10:00]}]
- request: Move the Tasting to 2026-04-18 at 15:00.
  subtasks:
  - agent: calendar
    calls:
    - think: The event exists, so change its start.
      change_event: {title: Tasting, new_start: 2026-04-18 15:00}
  answer: I moved Tasting to 2026-04-18 15:00.
  checks: [{file: calendar/me.ics, has: [Tasting | 2026-04-18 15:00 | 2026-04-18 16:00]}]
- request: Rename the event Oven service to Oven repair.
  subtasks:
  - agent: calendar
    calls:
    - think: The event exists, so change its title.
      change_event: {title: Oven service, new_title: Oven repair}
  answer: I renamed Oven service to Oven repair.
  checks: [{file: calendar/me.ics, has: [Oven repair], lacks: [service]}]
- request: Cancel the flour delivery in my calendar.
  subtasks:
  - agent: calendar
    calls:
    - think: Delete the event by the key words of its title.
      delete_event: {title: Flour delivery}
  answer: I deleted Flour delivery.
  checks: [{file: calendar/me.ics, has: [Tasting], lacks: [Flour]}]
- request: Remove the hygiene course from Bram's schedule.
  subtasks:
  - agent: calendar
    calls:
    - think: Delete Bram's event by the key words of its title.
      delete_event: {title: Hygiene course, people: [Bram]}
  answer: I deleted Hygiene course from Bram's calendar.
  checks: [{file: calendar/Bram.ics, has: [Night shift], lacks: [Hygiene]}]
- request: When are Odile and I both free on 2026-04-14?
  subtasks:
  - agent: calendar
    calls:
    - think: Find the gaps that both calendars share.
      find_free_slots: {people: [me, Odile], start: 2026-04-14}
  answer: You are both free from $r1.start to $r1.end.
  checks: [{has: ["15:00 to 2026-04-14 17:00"]}]
- request: Do any of Bram's events overlap?
  subtasks:
  - agent: calendar
    calls:
    - think: Look for conflicts in Bram's calendar.
      find_conflicts: {people: [Bram]}
  answer: Yes, $r1.title overlaps $r1.other_title.
  checks: [{has: [Night shift overlaps Hygiene course]}]
- request: Send an email to teuta@bakery.example with the subject "Aprons" and the text "The new aprons have come."
  subtasks:
  - agent: email
    calls:
    - think: Send one mail with this subject and text.
      send_mail: {to: [teuta@bakery.example], subject: Aprons, body: The new aprons have come.}
  answer: I sent the mail to teuta@bakery.example.
  checks: [{file: emails/teuta/Aprons.eml, has: [aprons have come]}]
- request: Let Odile know by mail that we open an hour later on Sunday.
  subtasks:
  - agent: email
    calls:
    - think: Send one mail to Odile.
      send_mail: {to: [Odile], subject: Sunday opening, body: We open an hour later on Sunday.}
  answer: I sent the mail to Odile.
  checks: [{file: emails/odile/*, has: [hour later on Sunday]}]
- request: Email price list.pdf to Bram as an attachment.
  subtasks:
  - agent: email
    calls:
    - think: Send one mail to Bram with the file attached.
      send_mail: {to: [Bram], subject: Price list, body: The price list is attached., attachments: [price list.pdf]}
  answer: I sent price list.pdf to Bram.
  checks: [{file: emails/bram/*, has: [price list.pdf]}]
- request: What did Odile write in her email?
  subtasks:
  - agent: email
    calls:
    - think: Search for mail from Odile.
      search_mail: {sender: Odile}
  answer: "Odile wrote: $r1.body"
  checks: [{has: [blue tin]}]
- request: Check my inbox for the date by which the mill must be paid.
  subtasks:
  - agent: email
    calls:
    - think: Search for mail that mentions the mill.
      search_mail: {text: mill}
  answer: The mill wants payment by 30 April.
  checks: [{has: [30 April]}]
- request: Who sent me the mail with the subject Van keys?
  subtasks:
  - agent: email
    calls:
    - think: Search by subject.
      search_mail: {subject: Van keys}
  answer: $r1.from sent it.
  checks: [{has: [Odile]}]
- request: Save the attachment of Bram's mail in the folder bills.
  subtasks:
  - agent: email
    calls:
    - think: First find the mail from Bram.
      search_mail: {sender: Bram}
    - think: Save its attachments in bills.
      save_attachments: {id: emails/me/Mill bill.eml, folder: bills}
  answer: I saved bills/bill.pdf.
  checks: [{file: bills/bill.pdf, has: [318]}]
- request: Delete the email about the prize draw.
  subtasks:
  - agent: email
    calls:
    - think: First find the mail about the prize draw.
      search_mail: {text: prize draw}
    - think: Delete it by its id.
      delete_mail: {id: emails/me/Prize draw.eml}
  answer: I deleted the mail Prize draw.
  checks: [{file: emails/me/Prize draw.eml, exists: false}]
- request: Reply to Odile's message about the van keys and thank her.
  subtasks:
  - agent: email
    calls:
    - think: First find the mail about the van keys.
      search_mail: {text: van keys}
    - think: Send the reply to its sender.
      send_mail: {to: [Odile], subject: "Re: Van keys", body: Thank you., reply_to: emails/me/Van keys.eml}
  answer: I replied to Odile.
  checks: [{file: emails/odile/*, has: [Thank you]}]

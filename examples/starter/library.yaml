# Model-written demonstrations on invented files: the rarer tool options, at a town library.
now: 2026-10-12 09:00
files:
  loans.xlsx: |
    Name | Allowed | Borrowed
    Wanda | 5 | 7
    Idris | 8 | 6
    Paloma | 3 | 4
  shelves.xlsx: |
    Section | Books | Room
    Poetry | 120 | East
    Travel | 340 |
    Crime | 560 | West
  fines.xlsx:
    August: |
      Reader | Fine
      Wanda | 2
    September: |
      Reader | Fine
      Idris | 4
      Paloma | 9
  hours.docx: |
    Day | Closes
    Monday | 17:00
    Friday | 19:00
  bylaws.pdf: No food in the reading room.
  posters/quiz.png: Book quiz
  posters/sale.png: Book sale
  posters/wording.docx: All are welcome.
  calendar/me.ics: |
    title | start | end
    Story time | 2026-10-13 10:00 | 2026-10-13 11:00
    Story time | 2026-10-15 10:00 | 2026-10-15 11:00
  calendar/Osric.ics: |
    title | start | end
    Van round | 2026-10-14 13:00 | 2026-10-14 15:00
  emails/me/Binding.eml: |
    From: Osric <osric@books.example>
    To: me@books.example
    Date: Tue, 29 Sep 2026 08:00:00 +0000
    Subject: Binding

    The atlases are back.
  emails/me/Toner.eml: |
    From: me@books.example
    To: Maud <maud@books.example>
    Date: Mon, 05 Oct 2026 11:00:00 +0000
    Subject: Toner

    Please order two.
  emails/me/Author visit.eml: |
    From: Maud <maud@books.example>
    To: me@books.example
    Date: Fri, 09 Oct 2026 15:00:00 +0000
    Subject: Author visit

    She needs a lectern.
  emails/osric/Parking.eml: |
    From: Maud <maud@books.example>
    To: osric@books.example
    Date: Thu, 08 Oct 2026 09:00:00 +0000
    Subject: Parking

    Use the back yard.
demonstrations:
- request: I was away all last week and have not caught up yet, what are the subjects of the emails dated October 6 or later?
  subtasks:
  - agent: email
    instruction: Find the emails since 2026-10-06.
    calls:
    - {think: Search for mail since that day., search_mail: {since: 2026-10-06}}
  answer: "These are: $r1.subject."
  checks: [{has: [Author visit], lacks: [Toner, Binding]}]
- request: who emailed me before October?
  subtasks:
  - agent: email
    instruction: Find the emails until 2026-09-30.
    calls:
    - {think: Search for mail until that day., search_mail: {until: 2026-09-30}}
  answer: It is $r1.from.
  checks: [{has: [Osric], lacks: [Maud]}]
- request: what is the subject of the email in Osric's inbox
  subtasks:
  - agent: email
    instruction: List the emails in Osric's mailbox.
    calls:
    - {think: Search Osric's mailbox., search_mail: {mailbox: Osric}}
  answer: It is $r1.subject.
  checks: [{has: [Parking], lacks: [Binding]}]
- request: email Maud that the lift is working again, subject Lift, and cc Osric because he is the one who has been carrying the crates upstairs
  subtasks:
  - agent: email
    instruction: Email Maud, with Osric in cc and the subject Lift, that the lift is working again.
    calls:
    - {think: Send one mail with Osric in cc., send_mail: {to: [Maud], cc: [Osric], subject: Lift, body: The lift is working again.}}
  answer: I sent the mail.
  checks: [{file: emails/maud/*, has: [working again]}, {file: emails/osric/*, has: [working again]}]
- request: the desk says a few readers have too many books out, look in the loans spreadsheet and tell me who has borrowed more than they are allowed
  subtasks:
  - agent: excel
    instruction: Find the rows of loans.xlsx where Borrowed is above Allowed.
    calls:
    - {think: Keep rows where Borrowed is above the column Allowed., query: {source: loans.xlsx, where: [{column: Borrowed, op: ">", value: Allowed}]}}
  answer: "These are: $r1.Name."
  checks: [{has: [Wanda, Paloma], lacks: [Idris]}]
- request: which sections in the shelves sheet have no room yet?
  subtasks:
  - agent: excel
    instruction: Find the rows of shelves.xlsx with a blank Room.
    calls:
    - {think: Keep rows where Room is blank., query: {source: shelves.xlsx, where: [{column: Room, value: null}]}}
  answer: "These are: $r1.Section."
  checks: [{has: [Travel], lacks: [Poetry, Crime]}]
- request: the treasurer is on the phone and wants a number, what is the total on the September tab of the fines workbook
  subtasks:
  - agent: excel
    instruction: Total the Fine in the sheet September of fines.xlsx.
    calls:
    - {think: Sum Fine in the sheet September., query: {source: fines.xlsx, sheet: September, aggregate: [{function: sum, column: Fine}]}}
  answer: It is $r1.
  checks: [{has: ['13']}]
- request: swap rows 2 and 4 in shelves.xlsx
  subtasks:
  - agent: excel
    instruction: Swap rows 2 and 4 of shelves.xlsx.
    calls:
    - {think: Swap the two rows by number., swap: {path: shelves.xlsx, rows: [2, 4]}}
  answer: I swapped the rows.
  checks: [{file: shelves.xlsx, has: [Room Crime | 560 | West Travel, Poetry | 120]}]
- request: delete what is in cell C2 of the shelves sheet
  subtasks:
  - agent: excel
    instruction: Clear cell C2 of shelves.xlsx.
    calls:
    - {think: Set the cell to null to clear it., set_cells: {path: shelves.xlsx, cells: [{cell: C2, value: null}]}}
  answer: I cleared C2.
  checks: [{file: shelves.xlsx, has: [Poetry | 120, West], lacks: [East]}]
- request: Wanda and Paloma both moved to the other branch over the summer, so please delete the two of them from the loans spreadsheet
  subtasks:
  - agent: excel
    instruction: Delete the rows of Wanda and Paloma from loans.xlsx.
    calls:
    - {think: Delete rows where Name is in the list., delete_rows: {path: loans.xlsx, where: [{column: Name, op: in, value: [Wanda, Paloma]}]}}
  answer: I deleted 2 rows.
  checks: [{file: loans.xlsx, has: [Idris], lacks: [Wanda, Paloma]}]
- request: add a column Card to loans.xlsx with the values red, blue, green
  subtasks:
  - agent: excel
    instruction: Add the column Card to loans.xlsx with the values red, blue, green.
    calls:
    - {think: Add a column with one value for each row., add_column: {path: loans.xlsx, name: Card, values: [red, blue, green]}}
  answer: I added the column Card.
  checks: [{file: loans.xlsx, has: [Borrowed | Card, 7 | red, 4 | green]}]
- request: we are staying open later at the end of the week now, so in the opening hours word file change Friday's closing time to 20:00
  subtasks:
  - agent: word
    instruction: In the table in hours.docx, set Closes for Friday to 20:00.
    calls:
    - {think: Edit the cell in the row Friday., edit_table: {path: hours.docx, set_cells: [{row: Friday, column: Closes, value: "20:00"}]}}
  answer: I changed hours.docx.
  checks: [{file: hours.docx, has: ["Monday | 17:00", "Friday | 20:00"]}]
- request: delete story time on October 15 only
  subtasks:
  - agent: calendar
    instruction: Delete Story time on 2026-10-15 from my calendar.
    calls:
    - {think: Delete the event on that day., delete_event: {title: Story time, on: 2026-10-15}}
  answer: I deleted it.
  checks: [{file: calendar/me.ics, has: [2026-10-13], lacks: [2026-10-15]}]
- request: the children's room is being painted and we have nowhere else to seat them, so delete all the story times from my calendar
  subtasks:
  - agent: calendar
    instruction: Delete every Story time from my calendar.
    calls:
    - {think: Delete all events with that title., delete_event: {title: Story time, all_matches: true}}
  answer: I deleted 2 events.
  checks: [{file: calendar/me.ics, lacks: [Story time]}]
- request: move Osric's van round to Oct 16 at 9am
  subtasks:
  - agent: calendar
    instruction: Move Van round in Osric's calendar to 2026-10-16 09:00.
    calls:
    - {think: Change the start in Osric's calendar., change_event: {title: Van round, people: [Osric], new_start: 2026-10-16 09:00}}
  answer: I moved it.
  checks: [{file: calendar/Osric.ics, has: [Van round | 2026-10-16 09:00], lacks: [2026-10-14]}]
- request: both events are over and nobody is going to print them again, delete the png images in the posters folder but leave the rest
  subtasks:
  - agent: system
    instruction: Delete the .png files in the folder posters.
    calls:
    - {think: Delete the files that fit the pattern., delete: {path: posters/*.png}}
  answer: I deleted 2 images.
  checks: [{file: posters/*.png, exists: false}, {file: posters/wording.docx}]
- request: which word files are in the posters folder
  subtasks:
  - agent: system
    instruction: List the .docx files in the folder posters.
    calls:
    - {think: List the files that fit the pattern., list_files: {folder: posters, pattern: "*.docx"}}
  answer: "These are: $r1.name."
  checks: [{has: [wording.docx], lacks: [quiz]}]
- request: before the volunteers start typing in it tomorrow, save a copy of the loans spreadsheet in a folder called backup, just in case
  subtasks:
  - agent: system
    instruction: Copy loans.xlsx to the folder backup.
    calls:
    - {think: Copy it into the folder backup/., copy: {source: loans.xlsx, target: backup/}}
  answer: I copied it to backup.
  checks: [{file: backup/loans.xlsx, has: [Wanda]}, {file: loans.xlsx}]
- request: rename the quiz image to trivia.png
  subtasks:
  - agent: system
    instruction: Rename posters/quiz.png to posters/trivia.png.
    calls:
    - {think: Move it to the new name., move: {source: posters/quiz.png, target: posters/trivia.png}}
  answer: I renamed it.
  checks: [{file: posters/trivia.png}, {file: posters/quiz.png, exists: false}]
- request: I no longer need shelves.xlsx, delete it
  subtasks:
  - agent: system
    calls:
    - {think: Delete the whole file., delete: {path: shelves.xlsx}}
  answer: I deleted shelves.xlsx.
  checks: [{file: shelves.xlsx, exists: false}]
- request: Delete the file loans.xlsx.
  subtasks:
  - agent: system
    calls:
    - {think: Delete the whole file., delete: {path: loans.xlsx}}
  answer: I deleted loans.xlsx.
  checks: [{file: loans.xlsx, exists: false}]

# Model-written demonstrations on invented files: short requests, as people type them.
now: 2026-04-13 09:00
files:
  league.xlsx: |
    Player | Club | Goals | Games
    Ravi | Rovers | 14 | 20
    Elsa | United | 9 | 18
    Marek | Rovers | 3 | 11
  repairs.csv: |
    Job | Room | State | Bill
    Leak | Kitchen | open | 180
    Lock | Hall | done | 60
    Tiles | Kitchen | done | 420
  offer.docx: |
    The flat is free from July.
    The deposit is 1200 pounds.
  receipt.jpg: |
    Corner Hardware
    Paid 23.80
  warranty.pdf: |
    Boiler warranty
    Valid until March 2031
  reminders.txt: Bins go out on Tuesday
  calendar/me.ics: |
    title | start | end
    Haircut | 2026-04-14 17:00 | 2026-04-14 17:30
    Viewing | 2026-04-16 10:00 | 2026-04-16 10:30
  emails/me/Wifi.eml: |
    From: Elsa <elsa@flats.example>
    To: me@flats.example
    Date: Fri, 10 Apr 2026 12:00:00 +0000
    Subject: Wifi

    The router is behind the sofa.
demonstrations:
- request: Who scored the most goals?
  subtasks:
  - agent: excel
    calls:
    - think: Sort by Goals, highest first, and keep one row.
      query: {source: league.xlsx, sort_by: Goals, descending: true, limit: 1}
  answer: Ravi scored the most goals, 14.
  checks: [{has: [Ravi]}]
- request: Find the least expensive job in repairs.csv.
  subtasks:
  - agent: excel
    calls:
    - think: Sort by Bill, lowest first, and keep one row.
      query: {source: repairs.csv, sort_by: Bill, descending: false, limit: 1}
  answer: Lock is the least expensive, at 60.
  checks: [{has: [Lock]}]
- request: What is the total Bill for the Kitchen in repairs.csv?
  subtasks:
  - agent: excel
    calls:
    - think: Keep rows where Room is Kitchen, then sum Bill.
      query: {source: repairs.csv, where: [{column: Room, value: Kitchen}], aggregate: [{function: sum, column: Bill}]}
  answer: The total for the Kitchen is $r1.
  checks: [{has: [600]}]
- request: Add up the Goals of the Rovers in league.xlsx.
  subtasks:
  - agent: excel
    calls:
    - think: Keep rows where Club is Rovers, then sum Goals.
      query: {source: league.xlsx, where: [{column: Club, value: Rovers}], aggregate: [{function: sum, column: Goals}]}
  answer: The Rovers have $r1 goals.
  checks: [{has: [17]}]
- request: how many jobs in the repairs sheet are done?
  subtasks:
  - agent: excel
    calls:
    - think: Keep rows where State is done, then count them.
      query: {source: repairs.csv, where: [{column: State, value: done}], aggregate: [{function: count, column: Job}]}
  answer: $r1 jobs are done.
  checks: [{has: [2 jobs]}]
- request: What is Elsa's club in league.xlsx?
  subtasks:
  - agent: excel
    calls:
    - think: Keep the row where Player is Elsa.
      query: {source: league.xlsx, where: [{column: Player, value: Elsa}], columns: [Club]}
  answer: Elsa's club is $r1.
  checks: [{has: [United]}]
- request: Set Marek's games to 12 in league.xlsx
  subtasks:
  - agent: excel
    calls:
    - think: "Update the row where Player is Marek: Games becomes 12."
      update_rows: {path: league.xlsx, where: [{column: Player, value: Marek}], set: [{column: Games, value: 12}]}
  answer: Marek now has 12 games.
  checks: [{file: league.xlsx, has: [3 | 12]}]
- request: In repairs.csv, mark the Leak as done.
  subtasks:
  - agent: excel
    calls:
    - think: "Update the row where Job is Leak: State becomes done."
      update_rows: {path: repairs.csv, where: [{column: Job, value: Leak}], set: [{column: State, value: done}]}
  answer: The Leak is now done.
  checks: [{file: repairs.csv, lacks: [open]}]
- request: Add Noor of United, with 5 goals in 7 games, to league.xlsx
  subtasks:
  - agent: excel
    calls:
    - think: Add one row, in the order Player, Club, Goals, Games.
      add_rows: {path: league.xlsx, rows: [[Noor, United, 5, 7]]}
  answer: I added Noor to league.xlsx.
  checks: [{file: league.xlsx, has: [Noor | United | 5 | 7]}]
- request: get rid of the done jobs in the repairs spreadsheet
  subtasks:
  - agent: excel
    calls:
    - think: Delete rows where State is done.
      delete_rows: {path: repairs.csv, where: [{column: State, value: done}]}
  answer: I deleted 2 rows from repairs.csv.
  checks: [{file: repairs.csv, has: [Leak], lacks: [done]}]
- request: What does offer.docx say about the deposit?
  subtasks:
  - agent: word
    calls:
    - think: Read the document to find the answer.
      read_document: {path: offer.docx}
  answer: The deposit is 1200 pounds.
  checks: [{has: [1200]}]
- request: "add a last sentence to offer.docx: Pets are welcome."
  subtasks:
  - agent: word
    calls:
    - think: The document exists, so append the sentence.
      append_to_document: {path: offer.docx, text: Pets are welcome.}
  answer: I added the sentence to offer.docx.
  checks: [{file: offer.docx, has: [pounds. Pets are welcome.]}]
- request: offer.docx should say August instead of July
  subtasks:
  - agent: word
    calls:
    - think: Replace the old text, July, with the new, August.
      replace_text: {path: offer.docx, old: July, new: August}
  answer: I replaced July with August.
  checks: [{file: offer.docx, has: [from August]}]
- request: Cancel my haircut appointment.
  subtasks:
  - agent: calendar
    calls:
    - think: Delete the event by the key word of its title.
      delete_event: {title: haircut}
  answer: I deleted Haircut.
  checks: [{file: calendar/me.ics, has: [Viewing], lacks: [Haircut]}]
- request: Reschedule my viewing appointment to 3 pm.
  subtasks:
  - agent: calendar
    calls:
    - think: Change the event's start, by the key word of its title. 3 pm is 15:00.
      change_event: {title: viewing, new_start: 15:00}
  answer: I moved Viewing to 15:00.
  checks: [{file: calendar/me.ics, has: [2026-04-16 15:00]}]
- request: Do I have any meetings tomorrow?
  subtasks:
  - agent: calendar
    calls:
    - think: List the user's events on that day.
      list_events: {start: tomorrow}
  answer: You have Haircut from 17:00 to 17:30.
  checks: [{has: [Haircut]}]
- request: What time is my viewing?
  subtasks:
  - agent: calendar
    calls:
    - think: List the events with that title.
      list_events: {title: viewing}
  answer: It is on $r1.start.
  checks: [{has: [2026-04-16 10:00]}]
- request: schedule a boiler check on Friday at 9am
  subtasks:
  - agent: calendar
    calls:
    - think: Create an event in the user's calendar.
      create_event: {title: Boiler check, start: Friday 09:00}
  answer: I added Boiler check on Friday at 09:00.
  checks: [{file: calendar/me.ics, has: [Boiler check | 2026-04-17 09:00]}]
- request: Email ravi@flats.example that the rent has arrived.
  subtasks:
  - agent: email
    calls:
    - think: Send one mail to ravi@flats.example.
      send_mail: {to: [ravi@flats.example], subject: Rent, body: The rent has arrived.}
  answer: I sent the mail to ravi@flats.example.
  checks: [{file: emails/ravi/*, has: [rent has arrived]}]
- request: Write to Elsa and ask whether she still has the spare key.
  subtasks:
  - agent: email
    calls:
    - think: Send one mail to Elsa.
      send_mail: {to: [Elsa], subject: Spare key, body: "Do you still have the spare key?"}
  answer: I sent the mail to Elsa.
  checks: [{file: emails/elsa/*, has: [spare key]}]
- request: Send Marek an email saying the lift is out of order until Monday.
  subtasks:
  - agent: email
    calls:
    - think: Send one mail to Marek.
      send_mail: {to: [Marek], subject: Lift, body: The lift is out of order until Monday.}
  answer: I sent the mail to Marek.
  checks: [{file: emails/marek/*, has: [out of order]}]
- request: Tell noor@flats.example that the painters start at 8.
  subtasks:
  - agent: email
    calls:
    - think: Send one mail to noor@flats.example.
      send_mail: {to: [noor@flats.example], subject: Painters, body: The painters start at 8.}
  answer: I sent the mail to noor@flats.example.
  checks: [{file: emails/noor/*, has: [start at 8]}]
- request: Send league.xlsx to ravi@flats.example
  subtasks:
  - agent: email
    calls:
    - think: Send one mail to ravi@flats.example with the file attached.
      send_mail: {to: [ravi@flats.example], subject: League, body: The file is attached., attachments: [league.xlsx]}
  answer: I sent league.xlsx to ravi@flats.example.
  checks: [{file: emails/ravi/*, has: [league.xlsx]}]
- request: Where did Elsa say the router is in her mail?
  subtasks:
  - agent: email
    calls:
    - think: Search for mail from Elsa.
      search_mail: {sender: Elsa}
  answer: The router is behind the sofa.
  checks: [{has: [sofa]}]
- request: What is the amount paid on receipt.jpg?
  subtasks:
  - agent: ocr_pdf
    calls:
    - think: Read the image to find the answer.
      read_pdf: {path: receipt.jpg}
  answer: The amount paid is 23.80.
  checks: [{has: [23.8]}]
- request: Read warranty.pdf and tell me when it runs out.
  subtasks:
  - agent: ocr_pdf
    calls:
    - think: Read the PDF to find the answer.
      read_pdf: {path: warranty.pdf}
  answer: It is valid until March 2031.
  checks: [{has: [2031]}]
- request: Make a PDF version of the Word document offer.docx.
  subtasks:
  - agent: ocr_pdf
    calls:
    - think: Convert it, with the same name and the ending .pdf.
      convert: {path: offer.docx, target: offer.pdf}
  answer: I converted offer.docx to offer.pdf.
  checks: [{file: offer.pdf, has: [deposit]}]
- request: save league.xlsx as a pdf
  subtasks:
  - agent: ocr_pdf
    calls:
    - think: Convert it, with the same name and the ending .pdf.
      convert: {path: league.xlsx, target: league.pdf}
  answer: I converted league.xlsx to league.pdf.
  checks: [{file: league.pdf, has: [Marek]}]
- request: Copy warranty.pdf to boiler.pdf
  subtasks:
  - agent: system
    calls:
    - think: Copy it to the new name.
      copy: {source: warranty.pdf, target: boiler.pdf}
  answer: I copied warranty.pdf to boiler.pdf.
  checks: [{file: boiler.pdf}, {file: warranty.pdf}]
- request: rename league.xlsx to season.xlsx
  subtasks:
  - agent: system
    calls:
    - think: Move it to the new name.
      move: {source: league.xlsx, target: season.xlsx}
  answer: I renamed league.xlsx to season.xlsx.
  checks: [{file: season.xlsx}, {file: league.xlsx, exists: false}]
- request: delete offer.docx
  subtasks:
  - agent: system
    calls:
    - think: Delete the whole file.
      delete: {path: offer.docx}
  answer: I deleted offer.docx.
  checks: [{file: offer.docx, exists: false}]
- request: What is written in reminders.txt?
  subtasks:
  - agent: system
    calls:
    - think: Read the file.
      read_file: {path: reminders.txt}
  answer: "It says: $r1"
  checks: [{has: [Tuesday]}]
- request: Write a document, bills.docx, that tells how much the Kitchen jobs in repairs.csv cost.
  subtasks:
  - agent: excel
    instruction: Add up the Bill of the Kitchen jobs in repairs.csv.
    calls:
    - think: Keep rows where Room is Kitchen, then sum Bill.
      query: {source: repairs.csv, where: [{column: Room, value: Kitchen}], aggregate: [{function: sum, column: Bill}]}
  - agent: word
    instruction: Create bills.docx with the total.
    calls:
    - think: Create a document with the result $r1.
      create_document: {path: bills.docx, text: The Kitchen jobs cost $r1.}
  answer: The Kitchen jobs cost $r1. I wrote it in bills.docx.
  checks: [{file: bills.docx, has: [600]}]
- request: Search my mail for the router and tell me what it says.
  subtasks:
  - agent: email
    calls:
    - think: Search for mail that mentions the router.
      search_mail: {text: router}
  answer: "The mail says: $r1.body"
  checks: [{has: [sofa]}]
- request: Is there anything in my emails about wifi?
  subtasks:
  - agent: email
    calls:
    - think: Search for mail that mentions wifi.
      search_mail: {text: wifi}
  answer: "The mail says: $r1.body"
  checks: [{has: [sofa]}]
- request: Send an email to elsa@flats.example to thank her for her help.
  subtasks:
  - agent: email
    calls:
    - think: Send one mail to elsa@flats.example.
      send_mail: {to: [elsa@flats.example], subject: Thank you, body: Thank you for your help.}
  answer: I sent the mail to elsa@flats.example.
  checks: [{file: emails/elsa/*, has: [your help]}]
- request: Which shop is named in the image receipt.jpg?
  subtasks:
  - agent: ocr_pdf
    calls:
    - think: Read the image to find the answer.
      read_pdf: {path: receipt.jpg}
  answer: The shop is Corner Hardware.
  checks: [{has: [Corner]}]
- request: Reserve 2026-04-23 from 14:00 to 16:00 in my calendar for paperwork.
  subtasks:
  - agent: calendar
    calls:
    - think: Create an event in the user's calendar.
      create_event: {title: Paperwork, start: 2026-04-23 14:00, end: 2026-04-23 16:00}
  answer: I added Paperwork on 2026-04-23 at 14:00.
  checks: [{file: calendar/me.ics, has: [Paperwork | 2026-04-23 14:00]}]

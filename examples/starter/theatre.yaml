# Model-written demonstrations on invented files: work across apps at a small theatre.
now: 2026-09-14 09:00
files:
  tickets.xlsx: |
    Show | Stage | Sold
    Medea | Main | 180
    Faust | Loft | 60
    Tosca | Main | 240
  cast.xlsx: |
    Actor | Role
    Yusuf | Jason
    Greta | Nurse
  rehearsals.xlsx: |
    Scene | Start
    Duel | 2026-09-21 18:00
    Finale | 2026-09-22 19:00
  programme.docx: Welcome to our autumn season.
  notice.docx: The bar opens at six.
  props.docx: |
    Prop | Keeper | Value
    Sword | Yusuf | 80
    Crown | Greta | 35
  ushers.docx: |
    Usher | Door
    Wim | North
    Sanna | South
  review.pdf: A bold and moving Medea.
  tour.pdf: |
    Town | Date
    Ghent | 2026-10-02
    Lille | 2026-10-09
  donors.pdf: |
    Donor | Gift
    Varga | 40
    Okafor | 500
  flyer.jpg: |
    Open auditions
    2026-09-26 at 10:00
  costumes.png: |
    Costume | Size
    Cloak | Large
    Tunic | Small
  calendar/me.ics: |
    title | start | end
    Fitting | 2026-09-15 10:00 | 2026-09-15 10:30
    Preview | 2026-09-17 19:00 | 2026-09-17 21:00
  calendar/Greta.ics: |
    title | start | end
    Voice lesson | 2026-09-16 09:00 | 2026-09-16 12:00
  emails/me/Lights.eml: |
    From: Yusuf <yusuf@stage.example>
    To: me@stage.example
    Cc: Wim <wim@stage.example>, Sanna <sanna@stage.example>
    Date: Thu, 10 Sep 2026 08:00:00 +0000
    Subject: Lights

    We use strobe lights.
  emails/me/Photos.eml: |
    From: Greta <greta@stage.example>
    To: me@stage.example
    Date: Fri, 11 Sep 2026 10:00:00 +0000
    Subject: Photos

    Photo call 2026-09-18 16:00.
demonstrations:
- request: top 2 shows by Sold from the ticket spreadsheet, as a pdf hits.pdf
  subtasks:
  - agent: excel
    instruction: Find the 2 rows of tickets.xlsx with the most Sold.
    calls:
    - {think: "Sort by Sold, largest first, and keep 2.", query: {source: tickets.xlsx, sort_by: Sold, descending: true, limit: 2}}
  - agent: ocr_pdf
    instruction: Write the rows to hits.pdf.
    calls:
    - {think: Write a PDF with the table $r1., write_pdf: {path: hits.pdf, table: $r1}}
  answer: I made hits.pdf.
  checks: [{file: hits.pdf, has: [Tosca, Medea], lacks: [Faust]}]
- request: Stick the Show and Stage columns of tickets.xlsx at the bottom of the programme
  subtasks:
  - agent: excel
    instruction: List the Show and Stage columns of tickets.xlsx.
    calls:
    - {think: Keep only the columns Show and Stage., query: {source: tickets.xlsx, columns: [Show, Stage]}}
  - agent: word
    instruction: Add the table to the end of programme.docx.
    calls:
    - {think: "The document exists, so append the table $r1.", append_to_document: {path: programme.docx, table: $r1}}
  answer: I added them to programme.docx.
  checks: [{file: programme.docx, has: [autumn, Faust | Loft], lacks: [Sold]}]
- request: one word doc per actor in the cast sheet with their role, named after them, in folder roles
  subtasks:
  - agent: excel
    instruction: Read cast.xlsx.
    calls:
    - {think: Read the whole table., read_sheet: {path: cast.xlsx}}
  - agent: word
    instruction: Create a document in roles for each Actor with their Role.
    calls:
    - {think: Create one document for each row of $r1., create_document: {path: "roles/{Actor}.docx", text: "{Actor} plays {Role}.", for_each: $r1}}
  answer: I made 2 documents in roles.
  checks: [{file: roles/Yusuf.docx, has: [Jason], lacks: [Nurse]}, {file: roles/Greta.docx, has: [Nurse]}]
- request: block out all the rehearsals from the excel file in my calendar, 90 min each
  subtasks:
  - agent: excel
    instruction: Read rehearsals.xlsx.
    calls:
    - {think: Read the whole table., read_sheet: {path: rehearsals.xlsx}}
  - agent: calendar
    instruction: Add a 90-minute event to my calendar for each row.
    calls:
    - {think: Create one event for each row of $r1., create_event: {title: "{Scene}", start: "{Start}", minutes: 90, for_each: $r1}}
  answer: I added 2 events.
  checks: [{file: calendar/me.ics, has: [Duel | 2026-09-21 18:00, "19:30", Finale | 2026-09-22 19:00]}]
- request: look in tickets.xlsx for the worst selling show and tell Greta by email
  subtasks:
  - agent: excel
    instruction: Find the row of tickets.xlsx with the least Sold.
    calls:
    - {think: "Sort by Sold, smallest first, and keep one.", query: {source: tickets.xlsx, sort_by: Sold, descending: false, limit: 1}}
  - agent: email
    instruction: Email Greta the worst selling Show.
    calls:
    - {think: Send one mail with the Show in $r1., send_mail: {to: [Greta], subject: Worst selling show, body: The worst selling show is $r1.Show.}}
  answer: I told Greta that it is $r1.Show.
  checks: [{file: emails/greta/*, has: [is Faust], lacks: [Tosca]}]
- request: from the props word file i only want Prop and Value, in a spreadsheet insured.xlsx
  subtasks:
  - agent: word
    instruction: Read the table in props.docx.
    calls:
    - {think: Read its first table as data., read_document: {path: props.docx, table: 1}}
  - agent: excel
    instruction: Save the Prop and Value columns of the table as insured.xlsx.
    calls:
    - {think: Keep two columns of $r1 and save them., query: {source: $r1, columns: [Prop, Value], save_as: insured.xlsx}}
  answer: I made insured.xlsx.
  checks: [{file: insured.xlsx, has: [Sword | 80, Crown | 35], lacks: [Keeper]}]
- request: let everybody in ushers.docx know by mail which door they have
  subtasks:
  - agent: word
    instruction: Read the table in ushers.docx.
    calls:
    - {think: Read its first table as data., read_document: {path: ushers.docx, table: 1}}
  - agent: email
    instruction: Email each Usher their Door.
    calls:
    - {think: Send one mail for each row of $r1., send_mail: {to: ["{Usher}"], subject: Your door, body: "Dear {Usher}, your door is {Door}.", for_each: $r1}}
  answer: I sent 2 mails.
  checks: [{file: emails/wim/*, has: [North], lacks: [South]}, {file: emails/sanna/*, has: [South]}]
- request: make an image foyer.png with the heading Tonight and the text of the notice doc
  subtasks:
  - agent: word
    instruction: Read notice.docx.
    calls:
    - {think: Read the document., read_document: {path: notice.docx}}
  - agent: ocr_pdf
    instruction: Write the text to foyer.png under the heading Tonight.
    calls:
    - {think: Write an image with the heading and $r1., write_pdf: {path: foyer.png, text: "# Tonight\n$r1"}}
  answer: I made foyer.png.
  checks: [{file: foyer.png, has: [Tonight, bar opens]}]
- request: read the review pdf and paste it in an email to press@stage.example, subject First night
  subtasks:
  - agent: ocr_pdf
    instruction: Read review.pdf.
    calls:
    - {think: Read the text of the PDF., read_pdf: {path: review.pdf}}
  - agent: email
    instruction: Email the text to press@stage.example with the subject First night.
    calls:
    - {think: Send one mail whose body is $r1., send_mail: {to: [press@stage.example], subject: First night, body: $r1}}
  answer: I sent the review.
  checks: [{file: emails/press/*, has: [First night, bold and moving]}]
- request: Add every date in tour.pdf to Greta's calendar
  subtasks:
  - agent: ocr_pdf
    instruction: Read the table in tour.pdf.
    calls:
    - {think: Read it as rows and columns., read_table: {path: tour.pdf}}
  - agent: calendar
    instruction: Add an event to Greta's calendar for each row.
    calls:
    - {think: Create one event for each row of $r1., create_event: {title: "{Town}", start: "{Date}", people: [Greta], for_each: $r1}}
  answer: I added 2 events for Greta.
  checks: [{file: calendar/Greta.ics, has: [Ghent | 2026-10-02, Lille | 2026-10-09]}]
- request: gifts over 100 in donors.pdf should go in a new sheet patrons.xlsx
  subtasks:
  - agent: ocr_pdf
    instruction: Read the table in donors.pdf.
    calls:
    - {think: Read it as rows and columns., read_table: {path: donors.pdf}}
  - agent: excel
    instruction: Save the rows of the table with a Gift over 100 as patrons.xlsx.
    calls:
    - {think: Keep rows of $r1 where Gift is above 100 and save them., query: {source: $r1, where: [{column: Gift, op: ">", value: 100}], save_as: patrons.xlsx}}
  answer: I made patrons.xlsx.
  checks: [{file: patrons.xlsx, has: [Okafor | 500], lacks: [Varga]}]
- request: turn the scanned costume list into a table in wardrobe.docx
  subtasks:
  - agent: ocr_pdf
    instruction: Read the table in costumes.png.
    calls:
    - {think: Read the image as rows and columns., read_table: {path: costumes.png}}
  - agent: word
    instruction: Create wardrobe.docx with the table.
    calls:
    - {think: Create a document with the table $r1., create_document: {path: wardrobe.docx, table: $r1}}
  answer: I made wardrobe.docx.
  checks: [{file: wardrobe.docx, has: [Cloak | Large, Tunic | Small]}]
- request: print my agenda for sept 17 to thursday.pdf
  subtasks:
  - agent: calendar
    instruction: List my events on 2026-09-17.
    calls:
    - {think: List my events on that day., list_events: {start: 2026-09-17}}
  - agent: ocr_pdf
    instruction: Write the events to thursday.pdf.
    calls:
    - {think: Write a PDF with the table $r1., write_pdf: {path: thursday.pdf, table: $r1}}
  answer: I made thursday.pdf.
  checks: [{file: thursday.pdf, has: [Preview], lacks: [Fitting]}]
- request: log the sender and subject of all my mail in inbox.xlsx
  subtasks:
  - agent: email
    instruction: List all my emails.
    calls:
    - {think: Search with no filter to list all mail., search_mail: {}}
  - agent: excel
    instruction: Save the from and subject columns of the table as inbox.xlsx.
    calls:
    - {think: Keep two columns of $r1 and save them., query: {source: $r1, columns: [from, subject], save_as: inbox.xlsx}}
  answer: I made inbox.xlsx.
  checks: [{file: inbox.xlsx, has: [Yusuf, Lights, Greta, Photos], lacks: [strobe]}]
- request: append what Yusuf wrote me to programme.docx
  subtasks:
  - agent: email
    instruction: Find the email from Yusuf.
    calls:
    - {think: Search for mail from Yusuf., search_mail: {sender: Yusuf}}
  - agent: word
    instruction: Add the text of the email to programme.docx.
    calls:
    - {think: "The document exists, so append the body in $r1.", append_to_document: {path: programme.docx, text: $r1.body}}
  answer: I added it to programme.docx.
  checks: [{file: programme.docx, has: [autumn, strobe lights], lacks: [photo call]}]
- request: put the event on the flyer in my calendar and mail its text to Yusuf
  subtasks:
  - agent: ocr_pdf
    instruction: Read flyer.jpg.
    calls:
    - {think: Read the text in the image., read_pdf: {path: flyer.jpg}}
  - agent: calendar
    instruction: Add the event to my calendar.
    calls:
    - {think: Create an event with the title and time from $r1., create_event: {title: Open auditions, start: 2026-09-26 10:00}}
  - agent: email
    instruction: Email the text to Yusuf.
    calls:
    - {think: Send one mail whose body is $r1., send_mail: {to: [Yusuf], subject: Open auditions, body: $r1}}
  answer: I added it and told Yusuf.
  checks: [{file: calendar/me.ics, has: [Open auditions | 2026-09-26 10:00]}, {file: emails/yusuf/*, has: [2026-09-26]}]
- request: how many rows has the ushers doc got? email Greta the count
  subtasks:
  - agent: word
    instruction: Read the table in ushers.docx.
    calls:
    - {think: Read its first table as data., read_document: {path: ushers.docx, table: 1}}
  - agent: excel
    instruction: Count the ushers in the table.
    calls:
    - {think: Count all rows of $r1., query: {source: $r1, aggregate: [{function: count}]}}
  - agent: email
    instruction: Email the count to Greta.
    calls:
    - {think: Send one mail with the result $r2., send_mail: {to: [Greta], subject: Ushers, body: There are $r2 ushers.}}
  answer: I sent Greta the count, $r2.
  checks: [{file: emails/greta/*, has: [are 2 ushers]}]
- request: Sum Sold per Stage in tickets.xlsx, into stages.docx and stages.pdf
  subtasks:
  - agent: excel
    instruction: Sum Sold for each Stage in tickets.xlsx.
    calls:
    - {think: "Group by Stage, then sum Sold.", query: {source: tickets.xlsx, group_by: [Stage], aggregate: [{function: sum, column: Sold}]}}
  - agent: word
    instruction: Create stages.docx with the table.
    calls:
    - {think: Create a document with the table $r1., create_document: {path: stages.docx, table: $r1}}
  - agent: ocr_pdf
    instruction: Write the table to stages.pdf.
    calls:
    - {think: Write a PDF with the table $r1., write_pdf: {path: stages.pdf, table: $r1}}
  answer: I made both files.
  checks: [{file: stages.docx, has: [Main | 420, Loft | 60]}, {file: stages.pdf, has: [420]}]
- request: export Greta's calendar to greta.xlsx and send Yusuf the file
  subtasks:
  - agent: calendar
    instruction: List Greta's events.
    calls:
    - {think: List all of Greta's events., list_events: {people: [Greta]}}
  - agent: excel
    instruction: Create greta.xlsx with the events.
    calls:
    - {think: Create a sheet with the table $r1., create_sheet: {path: greta.xlsx, table: $r1}}
  - agent: email
    instruction: Send the file greta.xlsx to Yusuf.
    calls:
    - {think: Send one mail with the file attached., send_mail: {to: [Yusuf], subject: Greta's calendar, body: The file is attached., attachments: [greta.xlsx]}}
  answer: I sent Yusuf greta.xlsx.
  checks: [{file: greta.xlsx, has: [Voice lesson]}, {file: emails/yusuf/*, has: [greta.xlsx]}]
- request: just the donor names from the pdf, A to Z, in names.docx
  subtasks:
  - agent: ocr_pdf
    instruction: Read the table in donors.pdf.
    calls:
    - {think: Read it as rows and columns., read_table: {path: donors.pdf}}
  - agent: excel
    instruction: List the Donor column of the table from A to Z.
    calls:
    - {think: Sort $r1 by Donor and keep that column., query: {source: $r1, sort_by: Donor, descending: false, columns: [Donor]}}
  - agent: word
    instruction: Create names.docx with the names.
    calls:
    - {think: Create a document with the table $r2., create_document: {path: names.docx, table: $r2}}
  answer: I made names.docx.
  checks: [{file: names.docx, has: [Okafor Varga], lacks: [500]}]
- request: save the Photos email as call.docx and add the date to Greta's calendar
  subtasks:
  - agent: email
    instruction: Find the email with the subject Photos.
    calls:
    - {think: Search by subject., search_mail: {subject: Photos}}
  - agent: word
    instruction: Create call.docx with the text of the email.
    calls:
    - {think: Create a document with the body in $r1., create_document: {path: call.docx, text: $r1.body}}
  - agent: calendar
    instruction: Add the event to Greta's calendar.
    calls:
    - {think: Create an event at the time given in $r1., create_event: {title: Photo call, start: 2026-09-18 16:00, people: [Greta]}}
  answer: I made call.docx and added the event.
  checks: [{file: call.docx, has: [photo call]}, {file: calendar/Greta.ics, has: [Photo call | 2026-09-18 16:00]}]

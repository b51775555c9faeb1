# Model-written demonstrations on invented files: work across apps at a furniture workshop.
now: 2026-11-02 09:00
files:
  jobs.xlsx: |
    Piece | Status | Quote
    Desk | open | 900
    Stool | done | 80
    Bench | open | 370
  apprentices.xlsx: |
    Name | Skill
    Radu | Turning
    Leila | Veneer
  accounts.xlsx: |
    Client | Owes
    Petra | 120
    Emeka | 0
  drawings.xlsx: |
    File | Room
    shelf.pdf | study
    larder.pdf | kitchen
  shelf.pdf: Shelf, 80 cm wide.
  larder.pdf: Larder, 2 doors.
  logbook.docx: The lathe was oiled.
  safety.docx: Wear goggles at the saw.
  deliveries.docx: |
    Load | When
    Oak | 2026-11-10 08:00
    Glue | 2026-11-12 11:00
  timber.pdf: |
    Wood | Planks
    Ash | 12
    Elm | 45
  fair.pdf: The craft fair is on 2026-11-21 from 10:00 to 16:00.
  label.jpg: Varnish dries in 6 hours
  timesheet.png: |
    Worker | Hours
    Radu | 31
    Leila | 38
  calendar/me.ics: |
    title | start | end
    Sanding | 2026-11-03 09:00 | 2026-11-03 13:00
    Site visit | 2026-11-11 14:00 | 2026-11-11 15:00
  calendar/Radu.ics: |
    title | start | end
    College | 2026-11-04 09:00 | 2026-11-04 15:00
  emails/me/Handles.eml: |
    From: Petra <petra@wood.example>
    To: me@wood.example
    Cc: Radu <radu@wood.example>, Leila <leila@wood.example>
    Date: Thu, 29 Oct 2026 08:00:00 +0000
    Subject: Handles

    Brass handles, please.
  emails/me/Finish.eml: |
    From: Emeka <emeka@wood.example>
    To: me@wood.example
    Cc: Radu <radu@wood.example>, Leila <leila@wood.example>
    Date: Fri, 30 Oct 2026 10:00:00 +0000
    Subject: Finish

    Wax the stool.
demonstrations:
- request: count the open ones in the jobs spreadsheet and note that in the logbook
  subtasks:
  - agent: excel
    instruction: Count the open rows in jobs.xlsx.
    calls:
    - {think: "Keep rows where Status is open, then count.", query: {source: jobs.xlsx, where: [{column: Status, value: open}], aggregate: [{function: count}]}}
  - agent: word
    instruction: Add the number of open jobs to logbook.docx.
    calls:
    - {think: "The document exists, so append the result $r1.", append_to_document: {path: logbook.docx, text: "Open jobs: $r1"}}
  answer: I noted $r1 open jobs in logbook.docx.
  checks: [{file: logbook.docx, has: [lathe, "Open jobs: 2"]}]
- request: generate a pdf certificate for each name in apprentices.xlsx showing their skill, in awards
  subtasks:
  - agent: excel
    instruction: Read apprentices.xlsx.
    calls:
    - {think: Read the whole table., read_sheet: {path: apprentices.xlsx}}
  - agent: ocr_pdf
    instruction: Write a PDF certificate in awards for each Name with their Skill.
    calls:
    - {think: Write one PDF for each row of $r1., write_pdf: {path: "awards/{Name}.pdf", text: "# Certificate\n{Name} has learned {Skill}.", for_each: $r1}}
  answer: I made 2 certificates in awards.
  checks: [{file: awards/Radu.pdf, has: [Turning], lacks: [Veneer]}, {file: awards/Leila.pdf, has: [Veneer]}]
- request: chase whoever still owes money in the accounts sheet, email them the amount
  subtasks:
  - agent: excel
    instruction: Find the rows of accounts.xlsx with Owes above 0.
    calls:
    - {think: Keep rows where Owes is above 0., query: {source: accounts.xlsx, where: [{column: Owes, op: ">", value: 0}]}}
  - agent: email
    instruction: Email each Client what they owe.
    calls:
    - {think: Send one mail for each row of $r1., send_mail: {to: ["{Client}"], subject: Payment due, body: "Dear {Client}, you owe {Owes}.", for_each: $r1}}
  answer: I sent 1 mail.
  checks: [{file: emails/petra/*, has: [owe 120]}, {file: emails/emeka/*, exists: false}]
- request: sort the files listed in drawings.xlsx into folders by Room
  subtasks:
  - agent: excel
    instruction: Read drawings.xlsx.
    calls:
    - {think: Read the whole table., read_sheet: {path: drawings.xlsx}}
  - agent: system
    instruction: Move each File to the folder of its Room.
    calls:
    - {think: Move one file for each row of $r1., move: {source: "{File}", target: "{Room}/", for_each: $r1}}
  answer: I moved 2 files.
  checks: [{file: study/shelf.pdf}, {file: kitchen/larder.pdf}, {file: shelf.pdf, exists: false}]
- request: the word file has the deliveries, schedule them all for Radu and me
  subtasks:
  - agent: word
    instruction: Read the table in deliveries.docx.
    calls:
    - {think: Read its first table as data., read_document: {path: deliveries.docx, table: 1}}
  - agent: calendar
    instruction: Add an event for Radu and me for each row.
    calls:
    - {think: Create one event for each row of $r1., create_event: {title: "{Load}", start: "{When}", people: [me, Radu], for_each: $r1}}
  answer: I added 2 events to both calendars.
  checks: [{file: calendar/me.ics, has: [Oak | 2026-11-10 08:00]}, {file: calendar/Radu.ics, has: [Glue | 2026-11-12 11:00]}]
- request: Copy the table from timber.pdf into logbook.docx
  subtasks:
  - agent: ocr_pdf
    instruction: Read the table in timber.pdf.
    calls:
    - {think: Read it as rows and columns., read_table: {path: timber.pdf}}
  - agent: word
    instruction: Add the table to the end of logbook.docx.
    calls:
    - {think: "The document exists, so append the table $r1.", append_to_document: {path: logbook.docx, table: $r1}}
  answer: I added the table to logbook.docx.
  checks: [{file: logbook.docx, has: [lathe, Ash | 12, Elm | 45]}]
- request: check the pdf about the fair and reserve that time for me
  subtasks:
  - agent: ocr_pdf
    instruction: Read fair.pdf.
    calls:
    - {think: Read the text of the PDF., read_pdf: {path: fair.pdf}}
  - agent: calendar
    instruction: Add the fair to my calendar.
    calls:
    - {think: Create an event with the start and end from $r1., create_event: {title: Craft fair, start: 2026-11-21 10:00, end: 2026-11-21 16:00}}
  answer: I added the craft fair.
  checks: [{file: calendar/me.ics, has: [Craft fair | 2026-11-21 10:00, "16:00"]}]
- request: ocr label.jpg and email Radu what it says, subject Drying time
  subtasks:
  - agent: ocr_pdf
    instruction: Read label.jpg.
    calls:
    - {think: Read the text in the image., read_pdf: {path: label.jpg}}
  - agent: email
    instruction: Email the text to Radu with the subject Drying time.
    calls:
    - {think: Send one mail whose body is $r1., send_mail: {to: [Radu], subject: Drying time, body: $r1}}
  answer: I sent Radu the text.
  checks: [{file: emails/radu/*, has: [Drying time, 6 hours]}]
- request: rank the scanned timesheet by hours, highest first, save to pay/hours.xlsx
  subtasks:
  - agent: ocr_pdf
    instruction: Read the table in timesheet.png.
    calls:
    - {think: Read the image as rows and columns., read_table: {path: timesheet.png}}
  - agent: excel
    instruction: Sort the table by Hours, highest first, and save it as pay/hours.xlsx.
    calls:
    - {think: "Sort $r1 by Hours, largest first, and save it.", query: {source: $r1, sort_by: Hours, descending: true, save_as: pay/hours.xlsx}}
  answer: I made pay/hours.xlsx.
  checks: [{file: pay/hours.xlsx, has: [Leila | 38 Radu | 31]}]
- request: my meetings nov 2 to nov 8 in a spreadsheet week.xlsx, only title and start
  subtasks:
  - agent: calendar
    instruction: List my events from 2026-11-02 to 2026-11-08.
    calls:
    - {think: List my events between those days., list_events: {start: 2026-11-02, end: 2026-11-08}}
  - agent: excel
    instruction: Save the title and start columns of the table as week.xlsx.
    calls:
    - {think: Keep two columns of $r1 and save them., query: {source: $r1, columns: [title, start], save_as: week.xlsx}}
  answer: I made week.xlsx.
  checks: [{file: week.xlsx, has: [Sanding | 2026-11-03 09:00], lacks: [Site visit, minutes]}]
- request: find when Radu is free on 4 nov and mail the times to Petra
  subtasks:
  - agent: calendar
    instruction: Find Radu's free times on 2026-11-04.
    calls:
    - {think: Find the gaps in Radu's calendar., find_free_slots: {people: [Radu], start: 2026-11-04}}
  - agent: email
    instruction: Email the free times to Petra.
    calls:
    - {think: Send one mail whose body is $r1., send_mail: {to: [Petra], subject: Free times, body: $r1}}
  answer: I sent Petra the times.
  checks: [{file: emails/petra/*, has: ["15:00", "17:00"], lacks: ["09:00 |"]}]
- request: add my site visit from the calendar to the logbook doc
  subtasks:
  - agent: calendar
    instruction: List my Site visit events.
    calls:
    - {think: List my events with that title., list_events: {title: Site visit}}
  - agent: word
    instruction: Add the events to the end of logbook.docx.
    calls:
    - {think: "The document exists, so append the table $r1.", append_to_document: {path: logbook.docx, table: $r1}}
  answer: I added it to logbook.docx.
  checks: [{file: logbook.docx, has: [lathe, Site visit | 2026-11-11 14:00], lacks: [Sanding]}]
- request: archive each of my emails as its own pdf in folder post, named by subject
  subtasks:
  - agent: email
    instruction: List all my emails.
    calls:
    - {think: Search with no filter to list all mail., search_mail: {}}
  - agent: ocr_pdf
    instruction: Write a PDF in post for each email, named by its subject.
    calls:
    - {think: Write one PDF for each row of $r1., write_pdf: {path: "post/{subject}.pdf", text: "{body}", for_each: $r1}}
  answer: I made 2 PDFs in post.
  checks: [{file: post/Handles.pdf, has: [Brass], lacks: [Wax]}, {file: post/Finish.pdf, has: [Wax]}]
- request: dump the mails from Petra in an excel file petra.xlsx
  subtasks:
  - agent: email
    instruction: Find the emails from Petra.
    calls:
    - {think: Search for mail from Petra., search_mail: {sender: Petra}}
  - agent: excel
    instruction: Create petra.xlsx with the emails.
    calls:
    - {think: Create a sheet with the table $r1., create_sheet: {path: petra.xlsx, table: $r1}}
  answer: I made petra.xlsx.
  checks: [{file: petra.xlsx, has: [Brass handles], lacks: [Wax]}]
- request: take the first row of the deliveries doc and make next.pdf of it
  subtasks:
  - agent: word
    instruction: Read the table in deliveries.docx.
    calls:
    - {think: Read its first table as data., read_document: {path: deliveries.docx, table: 1}}
  - agent: excel
    instruction: Take the first row of the table.
    calls:
    - {think: Keep the first row of $r1., query: {source: $r1, limit: 1}}
  - agent: ocr_pdf
    instruction: Write the row to next.pdf.
    calls:
    - {think: Write a PDF with the table $r2., write_pdf: {path: next.pdf, table: $r2}}
  answer: I made next.pdf.
  checks: [{file: next.pdf, has: [Oak], lacks: [Glue]}]
- request: get the timber pdf into timber.xlsx, then file the pdf under entered
  subtasks:
  - agent: ocr_pdf
    instruction: Read the table in timber.pdf.
    calls:
    - {think: Read it as rows and columns., read_table: {path: timber.pdf}}
  - agent: excel
    instruction: Create timber.xlsx with the table.
    calls:
    - {think: Create a sheet with the table $r1., create_sheet: {path: timber.xlsx, table: $r1}}
  - agent: system
    instruction: Move timber.pdf to the folder entered.
    calls:
    - {think: Move it into the folder entered/., move: {source: timber.pdf, target: entered/}}
  answer: I made timber.xlsx and moved the PDF.
  checks: [{file: timber.xlsx, has: [Elm | 45]}, {file: entered/timber.pdf}, {file: timber.pdf, exists: false}]
- request: mail Radu the text of safety.docx and book him a Safety talk tomorrow 8am
  subtasks:
  - agent: word
    instruction: Read safety.docx.
    calls:
    - {think: Read the document., read_document: {path: safety.docx}}
  - agent: email
    instruction: Email the text to Radu.
    calls:
    - {think: Send one mail whose body is $r1., send_mail: {to: [Radu], subject: Safety, body: $r1}}
  - agent: calendar
    instruction: Add Safety talk to Radu's calendar on 2026-11-03 at 08:00.
    calls:
    - {think: Create an event for Radu at that time., create_event: {title: Safety talk, start: 2026-11-03 08:00, people: [Radu]}}
  answer: I sent the text and booked the talk.
  checks: [{file: emails/radu/*, has: [goggles]}, {file: calendar/Radu.ics, has: [Safety talk | 2026-11-03 08:00]}]
- request: Average Quote in jobs.xlsx, write it to quotes.docx and also email it to Leila
  subtasks:
  - agent: excel
    instruction: Find the average Quote in jobs.xlsx.
    calls:
    - {think: The average is the mean of Quote., query: {source: jobs.xlsx, aggregate: [{function: mean, column: Quote}]}}
  - agent: word
    instruction: Create quotes.docx with the average.
    calls:
    - {think: Create a document with the result $r1., create_document: {path: quotes.docx, text: "Average quote: $r1"}}
  - agent: email
    instruction: Email the average to Leila.
    calls:
    - {think: Send one mail with the result $r1., send_mail: {to: [Leila], subject: Average quote, body: The average quote is $r1.}}
  answer: I wrote it down and told Leila.
  checks: [{file: quotes.docx, has: [450]}, {file: emails/leila/*, has: [is 450]}]
- request: make wax.pdf from Emeka's email and send the pdf to Radu
  subtasks:
  - agent: email
    instruction: Find the email from Emeka.
    calls:
    - {think: Search for mail from Emeka., search_mail: {sender: Emeka}}
  - agent: ocr_pdf
    instruction: Write the text of the email to wax.pdf.
    calls:
    - {think: Write a PDF with the body in $r1., write_pdf: {path: wax.pdf, text: $r1.body}}
  - agent: email
    instruction: Send the file wax.pdf to Radu.
    calls:
    - {think: Send one mail with the file attached., send_mail: {to: [Radu], subject: Emeka's email, body: The file is attached., attachments: [wax.pdf]}}
  answer: I sent Radu wax.pdf.
  checks: [{file: wax.pdf, has: [Wax the stool], lacks: [Brass]}, {file: emails/radu/*, has: [wax.pdf]}]
- request: on average, how many hours are on the scanned timesheet?
  subtasks:
  - agent: ocr_pdf
    instruction: Read the table in timesheet.png.
    calls:
    - {think: Read it as rows and columns., read_table: {path: timesheet.png}}
  - agent: excel
    instruction: Find the average Hours in the table.
    calls:
    - {think: Take the mean of Hours in $r1., query: {source: $r1, aggregate: [{function: mean, column: Hours}]}}
  answer: It is $r2.
  checks: [{has: [34.5]}]

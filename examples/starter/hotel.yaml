# Model-written demonstrations on invented files: one whole source to one destination, at a hotel.
now: 2026-03-09 09:00
files:
  arrivals.xlsx: |
    Guest | Room | Nights
    Okafor | 12 | 3
    Brandt | 27 | 1
  linen.xlsx: |
    Item | Count
    Towels | 80
    Sheets | 64
  rates.pdf: |
    Room | Rate
    Single | 85
    Double | 120
  fire_drill.pdf: Gather in the courtyard.
  minibar.png: |
    Drink | Price
    Water | 3
    Juice | 5
  guest_note.jpg: The shower is cold
  checkout.docx: Keys are due back by eleven.
  shifts.docx: |
    Porter | Shift
    Matteo | early
    Sunniva | late
  calendar/me.ics: |
    title | start | end
    Wine order | 2026-03-10 10:00 | 2026-03-10 10:30
    Wedding tour | 2026-03-12 15:00 | 2026-03-12 16:00
  calendar/Dagny.ics: |
    title | start | end
    Night audit | 2026-03-11 21:00 | 2026-03-11 23:00
  emails/me/Boiler.eml: |
    From: Dagny <dagny@inn.example>
    To: me@inn.example
    Date: Mon, 02 Mar 2026 08:00:00 +0000
    Subject: Boiler

    The boiler is serviced.
  emails/me/Trolley.eml: |
    From: Matteo <matteo@inn.example>
    To: me@inn.example
    Date: Mon, 02 Mar 2026 08:00:00 +0000
    Subject: Trolley

    The trolley has a new wheel.
demonstrations:
- request: Dagny is on the front desk tonight and can't open excel on that computer, so read the arrivals spreadsheet and email her what is in it, subject Arrivals
  subtasks:
  - agent: excel
    instruction: Read arrivals.xlsx.
    calls:
    - {think: Read the whole table., read_sheet: {path: arrivals.xlsx}}
  - agent: email
    instruction: Email the rows to Dagny with the subject Arrivals.
    calls:
    - {think: Send one mail whose body is $r1., send_mail: {to: [Dagny], subject: Arrivals, body: $r1}}
  answer: I sent Dagny the rows.
  checks: [{file: emails/dagny/*, has: [Arrivals, Okafor, Brandt]}]
- request: put the data from the linen sheet in a word doc, laundry.docx
  subtasks:
  - agent: excel
    instruction: Read linen.xlsx.
    calls:
    - {think: Read the whole table., read_sheet: {path: linen.xlsx}}
  - agent: word
    instruction: Create laundry.docx with the rows.
    calls:
    - {think: Create a document with the text $r1., create_document: {path: laundry.docx, text: $r1}}
  answer: I made laundry.docx.
  checks: [{file: laundry.docx, has: [Towels, Sheets, "64"]}]
- request: the owner likes to have things on paper, so get all the guests from the arrivals excel file and write them to guests.pdf in a folder called reception
  subtasks:
  - agent: excel
    instruction: Read arrivals.xlsx.
    calls:
    - {think: Read the whole table., read_sheet: {path: arrivals.xlsx}}
  - agent: ocr_pdf
    instruction: Write the rows to reception/guests.pdf.
    calls:
    - {think: Write a PDF with the text $r1., write_pdf: {path: reception/guests.pdf, text: $r1}}
  answer: I made reception/guests.pdf.
  checks: [{file: reception/guests.pdf, has: [Okafor, Brandt]}]
- request: read linen.xlsx and create stocktake.docx with it as a table
  subtasks:
  - agent: excel
    instruction: Read linen.xlsx.
    calls:
    - {think: Read the whole table., read_sheet: {path: linen.xlsx}}
  - agent: word
    instruction: Create stocktake.docx with the rows as a table.
    calls:
    - {think: Create a document with the table $r1., create_document: {path: stocktake.docx, table: $r1}}
  answer: I made stocktake.docx.
  checks: [{file: stocktake.docx, has: [Towels | 80, Sheets | 64]}]
- request: we are redoing our prices for the summer and I need to edit them, extract everything from the room rates pdf and save it in a new spreadsheet summer.xlsx
  subtasks:
  - agent: ocr_pdf
    instruction: Read the table in rates.pdf.
    calls:
    - {think: Read it as rows and columns., read_table: {path: rates.pdf}}
  - agent: excel
    instruction: Create summer.xlsx with the table.
    calls:
    - {think: Create a sheet with the table $r1., create_sheet: {path: summer.xlsx, table: $r1}}
  answer: I made summer.xlsx.
  checks: [{file: summer.xlsx, has: [Single | 85, Double | 120]}]
- request: send Matteo the text of the fire drill pdf, subject Drill
  subtasks:
  - agent: ocr_pdf
    instruction: Read fire_drill.pdf.
    calls:
    - {think: Read the text of the PDF., read_pdf: {path: fire_drill.pdf}}
  - agent: email
    instruction: Email the text to Matteo with the subject Drill.
    calls:
    - {think: Send one mail whose body is $r1., send_mail: {to: [Matteo], subject: Drill, body: $r1}}
  answer: I sent Matteo the text.
  checks: [{file: emails/matteo/*, has: [Drill, in the courtyard]}]
- request: read the pdf with the room rates and put its contents in a new word document called tariff.docx, the printer in town won't take anything else
  subtasks:
  - agent: ocr_pdf
    instruction: Read rates.pdf.
    calls:
    - {think: Read the text of the PDF., read_pdf: {path: rates.pdf}}
  - agent: word
    instruction: Create tariff.docx with the text.
    calls:
    - {think: Create a document with the text $r1., create_document: {path: tariff.docx, text: $r1}}
  answer: I made tariff.docx.
  checks: [{file: tariff.docx, has: [Single, Double, "120"]}]
- request: extract the data in the minibar image to bar/drinks.xlsx
  subtasks:
  - agent: ocr_pdf
    instruction: Read the table in minibar.png.
    calls:
    - {think: Read the image as rows and columns., read_table: {path: minibar.png}}
  - agent: excel
    instruction: Create bar/drinks.xlsx with the table.
    calls:
    - {think: Create a sheet with the table $r1., create_sheet: {path: bar/drinks.xlsx, table: $r1}}
  answer: I made bar/drinks.xlsx.
  checks: [{file: bar/drinks.xlsx, has: [Water | 3, Juice | 5]}]
- request: someone left a note at the desk this morning and I took a photo of it, get the text and email it to repairs@inn.example with the subject Complaint
  subtasks:
  - agent: ocr_pdf
    instruction: Read guest_note.jpg.
    calls:
    - {think: Read the text in the image., read_pdf: {path: guest_note.jpg}}
  - agent: email
    instruction: Email the text to repairs@inn.example with the subject Complaint.
    calls:
    - {think: Send one mail whose body is $r1., send_mail: {to: [repairs@inn.example], subject: Complaint, body: $r1}}
  answer: I sent repairs@inn.example the text.
  checks: [{file: emails/repairs/*, has: [Complaint, shower is cold]}]
- request: read guest_note.jpg and save the text in feedback.docx
  subtasks:
  - agent: ocr_pdf
    instruction: Read guest_note.jpg.
    calls:
    - {think: Read the text in the image., read_pdf: {path: guest_note.jpg}}
  - agent: word
    instruction: Create feedback.docx with the text.
    calls:
    - {think: Create a document with the text $r1., create_document: {path: feedback.docx, text: $r1}}
  answer: I made feedback.docx.
  checks: [{file: feedback.docx, has: [shower is cold]}]
- request: Matteo keeps getting asked about this by the guests, can you read the checkout word file and send him what it says in an email titled Checkout
  subtasks:
  - agent: word
    instruction: Read checkout.docx.
    calls:
    - {think: Read the document., read_document: {path: checkout.docx}}
  - agent: email
    instruction: Email the text to Matteo with the subject Checkout.
    calls:
    - {think: Send one mail whose body is $r1., send_mail: {to: [Matteo], subject: Checkout, body: $r1}}
  answer: I sent Matteo the text.
  checks: [{file: emails/matteo/*, has: [Checkout, due back by eleven]}]
- request: get the shifts out of the word file into rota.xlsx
  subtasks:
  - agent: word
    instruction: Read the table in shifts.docx.
    calls:
    - {think: Read its first table as data., read_document: {path: shifts.docx, table: 1}}
  - agent: excel
    instruction: Create rota.xlsx with the table.
    calls:
    - {think: Create a sheet with the table $r1., create_sheet: {path: rota.xlsx, table: $r1}}
  answer: I made rota.xlsx.
  checks: [{file: rota.xlsx, has: [Matteo | early, Sunniva | late]}]
- request: the screen in the lobby only shows pictures, so read checkout.docx and write its text to an image called lobby.png for me, thanks
  subtasks:
  - agent: word
    instruction: Read checkout.docx.
    calls:
    - {think: Read the document., read_document: {path: checkout.docx}}
  - agent: ocr_pdf
    instruction: Write the text to lobby.png.
    calls:
    - {think: Write an image with the text $r1., write_pdf: {path: lobby.png, text: $r1}}
  answer: I made lobby.png.
  checks: [{file: lobby.png, has: [due back by eleven]}]
- request: create a folder planning and save my calendar events there as week_ahead.xlsx
  subtasks:
  - agent: calendar
    instruction: List my events.
    calls:
    - {think: List all my events., list_events: {}}
  - agent: excel
    instruction: Create planning/week_ahead.xlsx with the events.
    calls:
    - {think: Create a sheet with the table $r1., create_sheet: {path: planning/week_ahead.xlsx, table: $r1}}
  answer: I made planning/week_ahead.xlsx.
  checks: [{file: planning/week_ahead.xlsx, has: [Wine order, Wedding tour], lacks: [Night audit]}]
- request: I am covering for Dagny while she is at her sister's, get all the events from her calendar and put them in a word document named cover.docx
  subtasks:
  - agent: calendar
    instruction: List Dagny's events.
    calls:
    - {think: List all of Dagny's events., list_events: {people: [Dagny]}}
  - agent: word
    instruction: Create cover.docx with the events.
    calls:
    - {think: Create a document with the text $r1., create_document: {path: cover.docx, text: $r1}}
  answer: I made cover.docx.
  checks: [{file: cover.docx, has: [Night audit], lacks: [Wine order]}]
- request: email Dagny all my calendar events, subject My diary
  subtasks:
  - agent: calendar
    instruction: List my events.
    calls:
    - {think: List all my events., list_events: {}}
  - agent: email
    instruction: Email the events to Dagny with the subject My diary.
    calls:
    - {think: Send one mail whose body is $r1., send_mail: {to: [Dagny], subject: My diary, body: $r1}}
  answer: I sent Dagny the events.
  checks: [{file: emails/dagny/*, has: [My diary, Wine order, Wedding tour], lacks: [Night audit]}]

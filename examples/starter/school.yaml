# Model-written demonstrations on invented files: one whole source to two destinations, at a school.
now: 2026-03-16 08:00
files:
  clubs.xlsx: |
    Club | Members
    Chess | 14
    Drama | 22
  lunches.xlsx: |
    Day | Meal
    Monday | Pasta
    Tuesday | Curry
  buses.pdf: |
    Route | Seats
    Harbour | 48
    Hilltop | 32
  museum_trip.pdf: Bring a packed lunch.
  supplies.png: |
    Item | Boxes
    Chalk | 6
    Glue | 9
  whiteboard.jpg: Sports day is on Friday
  uniform.docx: Jumpers must be navy.
  duties.docx: |
    Teacher | Place
    Halima | yard
    Ruben | hall
  calendar/me.ics: |
    title | start | end
    Assembly | 2026-03-17 09:00 | 2026-03-17 09:30
    Parents evening | 2026-03-19 17:00 | 2026-03-19 19:00
  calendar/Ruben.ics: |
    title | start | end
    Swimming | 2026-03-18 13:00 | 2026-03-18 14:00
  emails/me/Piano.eml: |
    From: Halima <halima@school.example>
    To: me@school.example
    Date: Mon, 02 Mar 2026 08:00:00 +0000
    Subject: Piano

    The piano is tuned.
  emails/me/Nets.eml: |
    From: Ruben <ruben@school.example>
    To: me@school.example
    Date: Mon, 02 Mar 2026 08:00:00 +0000
    Subject: Nets

    The new nets have come.
demonstrations:
- request: the governors meet next week and want to see this, so read the clubs spreadsheet, put the data in a word document activities.docx and email it to Halima with subject Clubs
  subtasks:
  - agent: excel
    instruction: Read clubs.xlsx.
    calls:
    - {think: Read the whole table., read_sheet: {path: clubs.xlsx}}
  - agent: word
    instruction: Create activities.docx with the rows.
    calls:
    - {think: Create a document with the text $r1., create_document: {path: activities.docx, text: $r1}}
  - agent: email
    instruction: Email the rows to Halima with the subject Clubs.
    calls:
    - {think: Send one mail whose body is $r1., send_mail: {to: [Halima], subject: Clubs, body: $r1}}
  answer: I made activities.docx and sent Halima the rows.
  checks: [{file: activities.docx, has: [Chess, Drama]}, {file: emails/halima/*, has: [Clubs, Chess, Drama]}]
- request: write the lunch sheet's data to menu.docx and menu.pdf
  subtasks:
  - agent: excel
    instruction: Read lunches.xlsx.
    calls:
    - {think: Read the whole table., read_sheet: {path: lunches.xlsx}}
  - agent: word
    instruction: Create menu.docx with the rows.
    calls:
    - {think: Create a document with the text $r1., create_document: {path: menu.docx, text: $r1}}
  - agent: ocr_pdf
    instruction: Write the rows to menu.pdf.
    calls:
    - {think: Write a PDF with the text $r1., write_pdf: {path: menu.pdf, text: $r1}}
  answer: I made menu.docx and menu.pdf.
  checks: [{file: menu.docx, has: [Pasta, Curry]}, {file: menu.pdf, has: [Pasta, Curry]}]
- request: get everything in lunches.xlsx and send it to Ruben as an email called Meals, then also save it as week.pdf in a folder canteen so the cook can print it
  subtasks:
  - agent: excel
    instruction: Read lunches.xlsx.
    calls:
    - {think: Read the whole table., read_sheet: {path: lunches.xlsx}}
  - agent: email
    instruction: Email the rows to Ruben with the subject Meals.
    calls:
    - {think: Send one mail whose body is $r1., send_mail: {to: [Ruben], subject: Meals, body: $r1}}
  - agent: ocr_pdf
    instruction: Write the rows to canteen/week.pdf.
    calls:
    - {think: Write a PDF with the text $r1., write_pdf: {path: canteen/week.pdf, text: $r1}}
  answer: I made canteen/week.pdf and sent Ruben the rows.
  checks: [{file: emails/ruben/*, has: [Meals, Pasta, Curry]}, {file: canteen/week.pdf, has: [Pasta, Curry]}]
- request: extract the bus pdf into routes.xlsx and email the data to Ruben, subject Buses
  subtasks:
  - agent: ocr_pdf
    instruction: Read the table in buses.pdf.
    calls:
    - {think: Read it as rows and columns., read_table: {path: buses.pdf}}
  - agent: excel
    instruction: Create routes.xlsx with the table.
    calls:
    - {think: Create a sheet with the table $r1., create_sheet: {path: routes.xlsx, table: $r1}}
  - agent: email
    instruction: Email the table to Ruben with the subject Buses.
    calls:
    - {think: Send one mail whose body is $r1., send_mail: {to: [Ruben], subject: Buses, body: $r1}}
  answer: I made routes.xlsx and sent Ruben the table.
  checks: [{file: routes.xlsx, has: [Harbour, Hilltop]}, {file: emails/ruben/*, has: [Buses, Harbour, Hilltop]}]
- request: parents keep ringing about the museum trip, please read the pdf about it, save the text in a new word file outing.docx and send it to office@school.example with the subject Trip
  subtasks:
  - agent: ocr_pdf
    instruction: Read museum_trip.pdf.
    calls:
    - {think: Read the text of the PDF., read_pdf: {path: museum_trip.pdf}}
  - agent: word
    instruction: Create outing.docx with the text.
    calls:
    - {think: Create a document with the text $r1., create_document: {path: outing.docx, text: $r1}}
  - agent: email
    instruction: Email the text to office@school.example with the subject Trip.
    calls:
    - {think: Send one mail whose body is $r1., send_mail: {to: [office@school.example], subject: Trip, body: $r1}}
  answer: I made outing.docx and sent office@school.example the text.
  checks: [{file: outing.docx, has: [packed lunch]}, {file: emails/office/*, has: [Trip, packed lunch]}]
- request: the coach firm finally sent their list, read buses.pdf and create a folder transport with the data in a spreadsheet seats.xlsx and in a word document seats.docx
  subtasks:
  - agent: ocr_pdf
    instruction: Read the table in buses.pdf.
    calls:
    - {think: Read it as rows and columns., read_table: {path: buses.pdf}}
  - agent: excel
    instruction: Create transport/seats.xlsx with the table.
    calls:
    - {think: Create a sheet with the table $r1., create_sheet: {path: transport/seats.xlsx, table: $r1}}
  - agent: word
    instruction: Create transport/seats.docx with the table.
    calls:
    - {think: Create a document with the text $r1., create_document: {path: transport/seats.docx, text: $r1}}
  answer: I made transport/seats.xlsx and transport/seats.docx.
  checks: [{file: transport/seats.xlsx, has: [Harbour, Hilltop]}, {file: transport/seats.docx, has: [Harbour, Hilltop]}]
- request: save the data in the supplies image as cupboard.xlsx and cupboard.pdf
  subtasks:
  - agent: ocr_pdf
    instruction: Read the table in supplies.png.
    calls:
    - {think: Read the image as rows and columns., read_table: {path: supplies.png}}
  - agent: excel
    instruction: Create cupboard.xlsx with the table.
    calls:
    - {think: Create a sheet with the table $r1., create_sheet: {path: cupboard.xlsx, table: $r1}}
  - agent: ocr_pdf
    instruction: Write the table to cupboard.pdf.
    calls:
    - {think: Write a PDF with the text $r1., write_pdf: {path: cupboard.pdf, text: $r1}}
  answer: I made cupboard.xlsx and cupboard.pdf.
  checks: [{file: cupboard.xlsx, has: [Chalk, Glue]}, {file: cupboard.pdf, has: [Chalk, Glue]}]
- request: I took a picture of the whiteboard before it got wiped, extract the text, write it in staffroom.docx and email it to Halima too, subject Notice
  subtasks:
  - agent: ocr_pdf
    instruction: Read whiteboard.jpg.
    calls:
    - {think: Read the text in the image., read_pdf: {path: whiteboard.jpg}}
  - agent: word
    instruction: Create staffroom.docx with the text.
    calls:
    - {think: Create a document with the text $r1., create_document: {path: staffroom.docx, text: $r1}}
  - agent: email
    instruction: Email the text to Halima with the subject Notice.
    calls:
    - {think: Send one mail whose body is $r1., send_mail: {to: [Halima], subject: Notice, body: $r1}}
  answer: I made staffroom.docx and sent Halima the text.
  checks: [{file: staffroom.docx, has: [Sports day]}, {file: emails/halima/*, has: [Notice, Sports day]}]
- request: read supplies.png, put it in order.xlsx, email Halima the contents with subject Supplies
  subtasks:
  - agent: ocr_pdf
    instruction: Read the table in supplies.png.
    calls:
    - {think: Read the image as rows and columns., read_table: {path: supplies.png}}
  - agent: excel
    instruction: Create order.xlsx with the table.
    calls:
    - {think: Create a sheet with the table $r1., create_sheet: {path: order.xlsx, table: $r1}}
  - agent: email
    instruction: Email the table to Halima with the subject Supplies.
    calls:
    - {think: Send one mail whose body is $r1., send_mail: {to: [Halima], subject: Supplies, body: $r1}}
  answer: I made order.xlsx and sent Halima the table.
  checks: [{file: order.xlsx, has: [Chalk, Glue]}, {file: emails/halima/*, has: [Supplies, Chalk, Glue]}]
- request: email Ruben the uniform doc's text, subject Uniform, and write it to gate.png
  subtasks:
  - agent: word
    instruction: Read uniform.docx.
    calls:
    - {think: Read the document., read_document: {path: uniform.docx}}
  - agent: email
    instruction: Email the text to Ruben with the subject Uniform.
    calls:
    - {think: Send one mail whose body is $r1., send_mail: {to: [Ruben], subject: Uniform, body: $r1}}
  - agent: ocr_pdf
    instruction: Write the text to gate.png.
    calls:
    - {think: Write an image with the text $r1., write_pdf: {path: gate.png, text: $r1}}
  answer: I made gate.png and sent Ruben the text.
  checks: [{file: emails/ruben/*, has: [Uniform, must be navy]}, {file: gate.png, has: [must be navy]}]
- request: nobody seems to know where they should stand at break, get the table from the duties word file, save it as breaks.xlsx and send it to Halima in an email titled Duties
  subtasks:
  - agent: word
    instruction: Read the table in duties.docx.
    calls:
    - {think: Read its first table as data., read_document: {path: duties.docx, table: 1}}
  - agent: excel
    instruction: Create breaks.xlsx with the table.
    calls:
    - {think: Create a sheet with the table $r1., create_sheet: {path: breaks.xlsx, table: $r1}}
  - agent: email
    instruction: Email the table to Halima with the subject Duties.
    calls:
    - {think: Send one mail whose body is $r1., send_mail: {to: [Halima], subject: Duties, body: $r1}}
  answer: I made breaks.xlsx and sent Halima the table.
  checks: [{file: breaks.xlsx, has: [yard, hall]}, {file: emails/halima/*, has: [Duties, yard, hall]}]
- request: put my calendar events in term.xlsx and term.docx
  subtasks:
  - agent: calendar
    instruction: List my events.
    calls:
    - {think: List all my events., list_events: {}}
  - agent: excel
    instruction: Create term.xlsx with the events.
    calls:
    - {think: Create a sheet with the table $r1., create_sheet: {path: term.xlsx, table: $r1}}
  - agent: word
    instruction: Create term.docx with the events.
    calls:
    - {think: Create a document with the text $r1., create_document: {path: term.docx, text: $r1}}
  answer: I made term.xlsx and term.docx.
  checks: [{file: term.xlsx, has: [Assembly, Parents evening], lacks: [Swimming]}, {file: term.docx, has: [Assembly, Parents evening], lacks: [Swimming]}]
- request: Ruben is off sick and Halima is taking his classes, so get the events from his calendar, save them in cover/ruben.pdf and email them to her with the subject Cover
  subtasks:
  - agent: calendar
    instruction: List Ruben's events.
    calls:
    - {think: List all of Ruben's events., list_events: {people: [Ruben]}}
  - agent: ocr_pdf
    instruction: Write the events to cover/ruben.pdf.
    calls:
    - {think: Write a PDF with the text $r1., write_pdf: {path: cover/ruben.pdf, text: $r1}}
  - agent: email
    instruction: Email the events to Halima with the subject Cover.
    calls:
    - {think: Send one mail whose body is $r1., send_mail: {to: [Halima], subject: Cover, body: $r1}}
  answer: I made cover/ruben.pdf and sent Halima the events.
  checks: [{file: cover/ruben.pdf, has: [Swimming], lacks: [Assembly]}, {file: emails/halima/*, has: [Cover, Swimming], lacks: [Assembly]}]
- request: read clubs.xlsx, create a table of it in board.docx and write it to an image board.png
  subtasks:
  - agent: excel
    instruction: Read clubs.xlsx.
    calls:
    - {think: Read the whole table., read_sheet: {path: clubs.xlsx}}
  - agent: word
    instruction: Create board.docx with the rows as a table.
    calls:
    - {think: Create a document with the table $r1., create_document: {path: board.docx, table: $r1}}
  - agent: ocr_pdf
    instruction: Write the rows to board.png.
    calls:
    - {think: Write an image with the text $r1., write_pdf: {path: board.png, text: $r1}}
  answer: I made board.docx and board.png.
  checks: [{file: board.docx, has: [Chess, Drama]}, {file: board.png, has: [Chess, Drama]}]

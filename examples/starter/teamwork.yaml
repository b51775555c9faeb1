# Model-written demonstrations on invented files: work for two or three agents.
now: 2026-04-13 09:00
files:
  orders.xlsx: |
    Customer | Plant | Pots | Cost
    Halloran | Fern | 12 | 84
    Mbeki | Ivy | 30 | 120
    Sandoval | Fern | 5 | 35
  volunteers.xlsx: |
    Helper | Address | Job | Start
    Odile | odile@garden.example | Weeding | 2026-04-18 09:00
    Bram | bram@garden.example | Watering | 2026-04-19 08:00
  thanks.docx: Dear {Helper}, thank you for your help with {Job}.
  news.docx: |
    # Garden news
    The pond is finished.
  seeds.pdf: |
    Seed | Packets
    Poppy | 14
    Sage | 6
  poster.png: |
    Plant swap
    2026-05-09 at 11:00
  calendar/me.ics: |
    title | start | end
    Soil test | 2026-04-15 09:00 | 2026-04-15 11:00
  calendar/Odile.ics: |
    title | start | end
    Pruning | 2026-04-15 11:00 | 2026-04-15 14:00
  emails/me/Compost.eml: |
    From: Lasse <lasse@garden.example>
    To: me@garden.example
    Date: Fri, 10 Apr 2026 12:00:00 +0000
    Subject: Compost

    I will bring the compost on 2026-04-24 at 15:00.
demonstrations:
- request: Sum the Cost of the Fern orders in orders.xlsx and put the result in a document, ferns.docx.
  subtasks:
  - agent: excel
    instruction: Sum the Cost of the Fern orders in orders.xlsx.
    calls:
    - think: Keep rows where Plant is Fern, then sum Cost.
      query: {source: orders.xlsx, where: [{column: Plant, value: Fern}], aggregate: [{function: sum, column: Cost}]}
  - agent: word
    instruction: Create ferns.docx with the result.
    calls:
    - think: Create a document with the result $r1.
      create_document: {path: ferns.docx, text: "Cost of the Fern orders: $r1"}
  answer: The Fern orders cost $r1. I wrote it in ferns.docx.
  reflections: Work out the figure first, then write it.
  checks: [{file: ferns.docx, has: [119]}]
- request: Prepare a Word report, pots.docx, stating the average Pots per order in orders.xlsx.
  subtasks:
  - agent: excel
    instruction: Find the average Pots in orders.xlsx.
    calls:
    - think: The average is the mean of Pots.
      query: {source: orders.xlsx, aggregate: [{function: mean, column: Pots}]}
  - agent: word
    instruction: Create pots.docx stating the average.
    calls:
    - think: Create a document with the result $r1.
      create_document: {path: pots.docx, text: "Average pots per order: $r1"}
  answer: I wrote the average in pots.docx.
  checks: [{file: pots.docx, has: [15.66]}]
- request: Email Lasse the total number of Pots in orders.xlsx.
  subtasks:
  - agent: excel
    instruction: Find the total Pots in orders.xlsx.
    calls:
    - think: Sum Pots over all rows.
      query: {source: orders.xlsx, aggregate: [{function: sum, column: Pots}]}
  - agent: email
    instruction: Email Lasse the total.
    calls:
    - think: Send one mail to Lasse with the result $r1.
      send_mail: {to: [Lasse], subject: Total pots, body: The total number of pots is $r1.}
  answer: I sent Lasse the total, $r1.
  checks: [{file: emails/lasse/*, has: [is 47]}]
- request: Copy the table in orders.xlsx into a Word document, orders.docx.
  subtasks:
  - agent: excel
    instruction: Read orders.xlsx.
    calls:
    - think: Read the whole table.
      read_sheet: {path: orders.xlsx}
  - agent: word
    instruction: Create orders.docx with the table.
    calls:
    - think: Create a document with the table $r1.
      create_document: {path: orders.docx, table: $r1}
  answer: I copied the table into orders.docx.
  checks: [{file: orders.docx, has: [Mbeki | Ivy | 30 | 120]}]
- request: Count the people in volunteers.xlsx and add that number to the end of news.docx.
  subtasks:
  - agent: excel
    instruction: Count the people in volunteers.xlsx.
    calls:
    - think: Count all rows.
      query: {source: volunteers.xlsx, aggregate: [{function: count, column: Helper}]}
  - agent: word
    instruction: Add the number to the end of news.docx.
    calls:
    - think: The document exists, so append the result $r1.
      append_to_document: {path: news.docx, text: We have $r1 volunteers.}
  answer: I added the number, $r1, to news.docx.
  checks: [{file: news.docx, has: [pond, 2 volunteers]}]
- request: Mail everyone in volunteers.xlsx a reminder of their job.
  subtasks:
  - agent: excel
    instruction: Read volunteers.xlsx.
    calls:
    - think: Read the whole table.
      read_sheet: {path: volunteers.xlsx}
  - agent: email
    instruction: Mail each person a reminder of their job.
    calls:
    - think: One mail for each row of $r1.
      send_mail: {to: ["{Address}"], subject: Reminder, body: "Dear {Helper}, your job is {Job}.", for_each: $r1}
  answer: I sent 2 reminders.
  reflections: One call with for_each serves every row.
  checks: [{file: emails/bram/*, has: [Watering], lacks: [Weeding]}]
- request: Make a letter from the template thanks.docx for each person in volunteers.xlsx.
  subtasks:
  - agent: excel
    instruction: Read volunteers.xlsx.
    calls:
    - think: Read the whole table.
      read_sheet: {path: volunteers.xlsx}
  - agent: word
    instruction: Fill the template thanks.docx for each person.
    calls:
    - think: One document for each row of $r1.
      fill_template: {template: thanks.docx, path: "letters/{Helper}.docx", for_each: $r1}
  answer: I made 2 letters in the folder letters.
  checks: [{file: letters/Bram.docx, has: [Dear Bram, Watering]}]
- request: Enter each job in volunteers.xlsx in that helper's calendar.
  subtasks:
  - agent: excel
    instruction: Read volunteers.xlsx.
    calls:
    - think: Read the whole table.
      read_sheet: {path: volunteers.xlsx}
  - agent: calendar
    instruction: Add an event for each job to its helper's calendar.
    calls:
    - think: One event for each row of $r1.
      create_event: {title: "{Job}", start: "{Start}", people: ["{Helper}"], for_each: $r1}
  answer: I added 2 events.
  checks: [{file: calendar/Bram.ics, has: [Watering | 2026-04-19 08:00]}]
- request: Get the table out of seeds.pdf and into a spreadsheet, seeds.xlsx.
  subtasks:
  - agent: ocr_pdf
    instruction: Read the table in seeds.pdf.
    calls:
    - think: Read it as rows and columns.
      read_table: {path: seeds.pdf}
  - agent: excel
    instruction: Create seeds.xlsx with the table.
    calls:
    - think: Create a sheet with the table $r1.
      create_sheet: {path: seeds.xlsx, table: $r1}
  answer: I saved the table as seeds.xlsx.
  checks: [{file: seeds.xlsx, has: [Poppy | 14]}]
- request: Add the event on poster.png to my calendar.
  subtasks:
  - agent: ocr_pdf
    instruction: Read poster.png.
    calls:
    - think: Read the text in the image.
      read_pdf: {path: poster.png}
  - agent: calendar
    instruction: Add the event that was read to my calendar.
    calls:
    - think: Create an event with the title and time from $r1.
      create_event: {title: Plant swap, start: 2026-05-09 11:00}
  answer: I added Plant swap on 2026-05-09 at 11:00.
  checks: [{file: calendar/me.ics, has: [Plant swap | 2026-05-09 11:00]}]
- request: Put the delivery that Lasse emailed about in my calendar.
  subtasks:
  - agent: email
    instruction: Find the email from Lasse.
    calls:
    - think: Search for mail from Lasse.
      search_mail: {sender: Lasse}
  - agent: calendar
    instruction: Add the delivery from the email to my calendar.
    calls:
    - think: Create an event at the time given in $r1.
      create_event: {title: Compost delivery, start: 2026-04-24 15:00}
  answer: I added Compost delivery on 2026-04-24 at 15:00.
  checks: [{file: calendar/me.ics, has: [2026-04-24 15:00]}]
- request: Keep the text of the Compost email in a document, compost.docx.
  subtasks:
  - agent: email
    instruction: Find the email with the subject Compost.
    calls:
    - think: Search by subject.
      search_mail: {subject: Compost}
  - agent: word
    instruction: Create compost.docx with the text of the email.
    calls:
    - think: Create a document with the body in $r1.
      create_document: {path: compost.docx, text: $r1.body}
  answer: I saved the text in compost.docx.
  checks: [{file: compost.docx, has: [bring the compost]}]
- request: Export Odile's calendar events to a spreadsheet, diary.xlsx.
  subtasks:
  - agent: calendar
    instruction: List Odile's events.
    calls:
    - think: List all of Odile's events.
      list_events: {people: [Odile]}
  - agent: excel
    instruction: Create diary.xlsx with the events.
    calls:
    - think: Create a sheet with the table $r1.
      create_sheet: {path: diary.xlsx, table: $r1}
  answer: I saved the events as diary.xlsx.
  checks: [{file: diary.xlsx, has: [Pruning]}]
- request: Send what news.docx says to odile@garden.example.
  subtasks:
  - agent: word
    instruction: Read news.docx.
    calls:
    - think: Read the document.
      read_document: {path: news.docx}
  - agent: email
    instruction: Send the text to odile@garden.example.
    calls:
    - think: Send one mail whose body is $r1.
      send_mail: {to: [odile@garden.example], subject: Garden news, body: $r1}
  answer: I sent the text to odile@garden.example.
  checks: [{file: emails/odile/*, has: [pond is finished]}]
- request: Find an hour on 2026-04-15 that suits Odile and me, book a walk-round then, and tell her by mail.
  subtasks:
  - agent: calendar
    instruction: Find a free hour for Odile and me on 2026-04-15 and book a walk-round.
    calls:
    - think: First find the gaps that both calendars share.
      find_free_slots: {people: [me, Odile], start: 2026-04-15, minutes: 60}
    - think: Book the first gap for both.
      create_event: {title: Walk-round, start: 2026-04-15 14:00, people: [me, Odile]}
  - agent: email
    instruction: Tell Odile when the walk-round is.
    calls:
    - think: Send one mail to Odile with the time.
      send_mail: {to: [Odile], subject: Walk-round, body: Our walk-round is on 2026-04-15 at 14:00.}
  answer: I booked the walk-round for 14:00 and told Odile.
  checks: [{file: calendar/Odile.ics, has: [Walk-round | 2026-04-15 14:00]}, {file: emails/odile/*, has: ["14:00"]}]
- request: Write the orders in orders.xlsx of over 10 Pots to a PDF, large.pdf, and mail it to Lasse.
  subtasks:
  - agent: excel
    instruction: Find the orders in orders.xlsx of over 10 Pots.
    calls:
    - think: Keep rows where Pots is above 10.
      query: {source: orders.xlsx, where: [{column: Pots, value: 10, op: ">"}]}
  - agent: ocr_pdf
    instruction: Write the orders to large.pdf.
    calls:
    - think: Write a PDF with the table $r1.
      write_pdf: {path: large.pdf, table: $r1}
  - agent: email
    instruction: Mail large.pdf to Lasse.
    calls:
    - think: Send one mail to Lasse with the file attached.
      send_mail: {to: [Lasse], subject: Large orders, body: The orders are attached., attachments: [large.pdf]}
  answer: I wrote large.pdf and sent it to Lasse.
  checks: [{file: large.pdf, has: [Mbeki], lacks: [Sandoval]}, {file: emails/lasse/*, has: [large.pdf]}]
- request: Note the largest Cost in orders.xlsx in a text file, top.txt.
  subtasks:
  - agent: excel
    instruction: Find the largest Cost in orders.xlsx.
    calls:
    - think: Take the max of Cost.
      query: {source: orders.xlsx, aggregate: [{function: max, column: Cost}]}
  - agent: system
    instruction: Write the result in top.txt.
    calls:
    - think: Write a text file with the result $r1.
      write_text: {path: top.txt, text: "Largest cost: $r1"}
  answer: The largest cost is $r1. I wrote it in top.txt.
  checks: [{file: top.txt, has: [120]}]
- request: Save news.docx as a PDF, then move the Word file to the folder past.
  subtasks:
  - agent: ocr_pdf
    instruction: Convert news.docx to news.pdf.
    calls:
    - think: Convert it to news.pdf.
      convert: {path: news.docx, target: news.pdf}
  - agent: system
    instruction: Move news.docx to the folder past.
    calls:
    - think: Move it into the folder past/.
      move: {source: news.docx, target: past/}
  answer: I made news.pdf and moved news.docx to past.
  checks: [{file: news.pdf, has: [pond]}, {file: past/news.docx}]

# Model-written demonstrations on invented files: work across apps at an animal clinic.
now: 2026-06-08 09:00
files:
  visits.xlsx: |
    Pet | Kind | Fee
    Miso | cat | 30
    Rolo | dog | 70
    Pip | dog | 45
  boosters.xlsx: |
    Owner | Email | Due
    Anouk | anouk@pets.example | 2026-06-17
    Tariq | tariq@pets.example | 2026-06-22
  medicines.xlsx: |
    Drug | Boxes
    Wormer | 3
    Saline | 40
  hygiene.docx: Scrub the table after each animal.
  handover.docx: Rolo stays overnight.
  xray.docx: X-ray training is on 2026-06-19 at 13:00.
  kennels.docx: |
    Pen | Guest | Nights
    A | Tofu | 2
    B | Juno | 6
  lab.pdf: The blood test for Miso is clear.
  prices.pdf: |
    Service | Price
    Chip | 25
    Dental | 140
    Scan | 90
  receipt.png: Courier paid 18 euros
  weights.png: |
    Animal | Kilos
    Juno | 21
    Tofu | 4
  calendar/me.ics: |
    title | start | end
    Surgery | 2026-06-09 09:00 | 2026-06-09 11:00
    Farm call | 2026-06-10 14:00 | 2026-06-10 15:00
  calendar/Ines.ics: |
    title | start | end
    Puppy class | 2026-06-11 10:00 | 2026-06-11 11:00
  emails/me/Fridge.eml: |
    From: Ines <ines@vets.example>
    To: me@vets.example
    Date: Thu, 04 Jun 2026 08:00:00 +0000
    Subject: Fridge

    The fridge is mended.
  emails/me/Inspection.eml: |
    From: Kofi <kofi@vets.example>
    To: me@vets.example
    Date: Fri, 05 Jun 2026 10:00:00 +0000
    Subject: Inspection

    Inspector due 2026-06-16 10:00.
demonstrations:
- request: put just the dog visits from the visits spreadsheet in a word doc dogs.docx
  subtasks:
  - agent: excel
    instruction: Find the dog rows in visits.xlsx.
    calls:
    - {think: Keep rows where Kind is dog., query: {source: visits.xlsx, where: [{column: Kind, value: dog}]}}
  - agent: word
    instruction: Create dogs.docx with the rows.
    calls:
    - {think: Create a document with the table $r1., create_document: {path: dogs.docx, table: $r1}}
  answer: I made dogs.docx.
  checks: [{file: dogs.docx, has: [Rolo, Pip], lacks: [Miso]}]
- request: which Kind comes up most in visits.xlsx? write it in common.docx
  subtasks:
  - agent: excel
    instruction: Find the most common Kind in visits.xlsx.
    calls:
    - {think: Count the rows of each Kind and keep the top one., query: {source: visits.xlsx, group_by: [Kind], aggregate: [{function: count, name: Rows}], sort_by: Rows, descending: true, limit: 1}}
  - agent: word
    instruction: Create common.docx with the Kind.
    calls:
    - {think: Create a document with the Kind in $r1., create_document: {path: common.docx, text: "Most common kind: $r1.Kind"}}
  answer: It is $r1.Kind. I wrote it in common.docx.
  checks: [{file: common.docx, has: [dog], lacks: [cat]}]
- request: mail Ines the drugs with under 5 boxes in the medicine sheet, subject Reorder
  subtasks:
  - agent: excel
    instruction: Find the rows of medicines.xlsx with Boxes under 5.
    calls:
    - {think: Keep rows where Boxes is below 5., query: {source: medicines.xlsx, where: [{column: Boxes, op: "<", value: 5}]}}
  - agent: email
    instruction: Email the rows to Ines with the subject Reorder.
    calls:
    - {think: Send one mail whose body is $r1., send_mail: {to: [Ines], subject: Reorder, body: $r1}}
  answer: I sent Ines the list.
  checks: [{file: emails/ines/*, has: [Reorder, Wormer], lacks: [Saline]}]
- request: email each owner in the boosters sheet their due date, subject Booster
  subtasks:
  - agent: excel
    instruction: Read boosters.xlsx.
    calls:
    - {think: Read the whole table., read_sheet: {path: boosters.xlsx}}
  - agent: email
    instruction: Email each owner their Due date with the subject Booster.
    calls:
    - {think: Send one mail for each row of $r1., send_mail: {to: ["{Email}"], subject: Booster, body: "Dear {Owner}, the booster is due on {Due}.", for_each: $r1}}
  answer: I sent 2 mails.
  checks: [{file: emails/anouk/*, has: [2026-06-17], lacks: [2026-06-22]}, {file: emails/tariq/*, has: [2026-06-22]}]
- request: need a folder for every Pet in visits.xlsx, inside records
  subtasks:
  - agent: excel
    instruction: List the Pet column of visits.xlsx.
    calls:
    - {think: Keep only the column Pet., query: {source: visits.xlsx, columns: [Pet]}}
  - agent: system
    instruction: Make a folder in records for each Pet.
    calls:
    - {think: Make one folder for each row of $r1., make_folder: {path: "records/{Pet}", for_each: $r1}}
  answer: I made 3 folders in records.
  checks: [{file: records/Miso}, {file: records/Rolo}, {file: records/Pip}]
- request: pull the table out of the kennels word file into kennels.xlsx
  subtasks:
  - agent: word
    instruction: Read the table in kennels.docx.
    calls:
    - {think: Read its first table as data., read_document: {path: kennels.docx, table: 1}}
  - agent: excel
    instruction: Create kennels.xlsx with the table.
    calls:
    - {think: Create a sheet with the table $r1., create_sheet: {path: kennels.xlsx, table: $r1}}
  answer: I made kennels.xlsx.
  checks: [{file: kennels.xlsx, has: [A | Tofu | 2, B | Juno | 6]}]
- request: email the contents of the hygiene doc to Kofi with subject House rule
  subtasks:
  - agent: word
    instruction: Read hygiene.docx.
    calls:
    - {think: Read the document., read_document: {path: hygiene.docx}}
  - agent: email
    instruction: Email the text to Kofi with the subject House rule.
    calls:
    - {think: Send one mail whose body is $r1., send_mail: {to: [Kofi], subject: House rule, body: $r1}}
  answer: I sent Kofi the text.
  checks: [{file: emails/kofi/*, has: [House rule, Scrub the table]}]
- request: see when the training is in xray.docx and get it on Ines's calendar
  subtasks:
  - agent: word
    instruction: Read xray.docx.
    calls:
    - {think: Read the document., read_document: {path: xray.docx}}
  - agent: calendar
    instruction: Add the training to Ines's calendar.
    calls:
    - {think: Create an event at the time given in $r1., create_event: {title: X-ray training, start: 2026-06-19 13:00, people: [Ines]}}
  answer: I added the training for Ines.
  checks: [{file: calendar/Ines.ics, has: [X-ray training | 2026-06-19 13:00]}, {file: calendar/me.ics, lacks: [X-ray]}]
- request: add what the lab pdf says to the end of handover.docx
  subtasks:
  - agent: ocr_pdf
    instruction: Read lab.pdf.
    calls:
    - {think: Read the text of the PDF., read_pdf: {path: lab.pdf}}
  - agent: word
    instruction: Add the text to the end of handover.docx.
    calls:
    - {think: "The document exists, so append $r1.", append_to_document: {path: handover.docx, text: $r1}}
  answer: I added it to handover.docx.
  checks: [{file: handover.docx, has: [overnight, Miso is clear]}]
- request: only the first 2 rows of prices.pdf, save them as basics.xlsx
  subtasks:
  - agent: ocr_pdf
    instruction: Read the table in prices.pdf.
    calls:
    - {think: Read it as rows and columns., read_table: {path: prices.pdf}}
  - agent: excel
    instruction: Save the first 2 rows of the table as basics.xlsx.
    calls:
    - {think: Keep the first 2 rows of $r1 and save them., query: {source: $r1, limit: 2, save_as: basics.xlsx}}
  answer: I made basics.xlsx.
  checks: [{file: basics.xlsx, has: [Chip | 25, Dental | 140], lacks: [Scan]}]
- request: get the text off the scanned receipt and keep it as courier.docx in a folder paid
  subtasks:
  - agent: ocr_pdf
    instruction: Read receipt.png.
    calls:
    - {think: Read the text in the image., read_pdf: {path: receipt.png}}
  - agent: word
    instruction: Create paid/courier.docx with the text.
    calls:
    - {think: Create a document with the text $r1., create_document: {path: paid/courier.docx, text: $r1}}
  answer: I made paid/courier.docx.
  checks: [{file: paid/courier.docx, has: [18 euros]}]
- request: type up the photo of the weights into excel, call it weights.xlsx
  subtasks:
  - agent: ocr_pdf
    instruction: Read the table in weights.png.
    calls:
    - {think: Read the image as rows and columns., read_table: {path: weights.png}}
  - agent: excel
    instruction: Create weights.xlsx with the table.
    calls:
    - {think: Create a sheet with the table $r1., create_sheet: {path: weights.xlsx, table: $r1}}
  answer: I made weights.xlsx.
  checks: [{file: weights.xlsx, has: [Juno | 21, Tofu | 4]}]
- request: send Ines my schedule for tomorrow
  subtasks:
  - agent: calendar
    instruction: List my events on 2026-06-09.
    calls:
    - {think: List my events on that day., list_events: {start: 2026-06-09}}
  - agent: email
    instruction: Email the events to Ines.
    calls:
    - {think: Send one mail whose body is $r1., send_mail: {to: [Ines], subject: My schedule, body: $r1}}
  answer: I sent Ines your schedule.
  checks: [{file: emails/ines/*, has: [Surgery], lacks: [Farm call]}]
- request: Write up Ines's appointments in a Word file, ines.docx
  subtasks:
  - agent: calendar
    instruction: List Ines's events.
    calls:
    - {think: List all of Ines's events., list_events: {people: [Ines]}}
  - agent: word
    instruction: Create ines.docx with the events.
    calls:
    - {think: Create a document with the table $r1., create_document: {path: ines.docx, table: $r1}}
  answer: I made ines.docx.
  checks: [{file: ines.docx, has: [Puppy class], lacks: [Surgery]}]
- request: save the fridge email as a pdf, fridge.pdf
  subtasks:
  - agent: email
    instruction: Find the email about the fridge.
    calls:
    - {think: Search for the word fridge., search_mail: {text: fridge}}
  - agent: ocr_pdf
    instruction: Write the text of the email to fridge.pdf.
    calls:
    - {think: Write a PDF with the body in $r1., write_pdf: {path: fridge.pdf, text: $r1.body}}
  answer: I made fridge.pdf.
  checks: [{file: fridge.pdf, has: [is mended], lacks: [inspector]}]
- request: total the Price in the price pdf and mail it to Kofi
  subtasks:
  - agent: ocr_pdf
    instruction: Read the table in prices.pdf.
    calls:
    - {think: Read it as rows and columns., read_table: {path: prices.pdf}}
  - agent: excel
    instruction: Total the Price in the table.
    calls:
    - {think: Sum Price over the rows of $r1., query: {source: $r1, aggregate: [{function: sum, column: Price}]}}
  - agent: email
    instruction: Email the total to Kofi.
    calls:
    - {think: Send one mail with the result $r2., send_mail: {to: [Kofi], subject: Total price, body: The total price is $r2.}}
  answer: I sent Kofi the total.
  checks: [{file: emails/kofi/*, has: [is 255]}]
- request: book the inspection Kofi mailed about and note it in handover.docx
  subtasks:
  - agent: email
    instruction: Find the email from Kofi.
    calls:
    - {think: Search for mail from Kofi., search_mail: {sender: Kofi}}
  - agent: calendar
    instruction: Add the inspection to my calendar.
    calls:
    - {think: Create an event at the time given in $r1., create_event: {title: Inspection, start: 2026-06-16 10:00}}
  - agent: word
    instruction: Add the text of the email to handover.docx.
    calls:
    - {think: "The document exists, so append the body in $r1.", append_to_document: {path: handover.docx, text: $r1.body}}
  answer: I booked and noted it.
  checks: [{file: calendar/me.ics, has: [Inspection | 2026-06-16 10:00]}, {file: handover.docx, has: [overnight, Inspector due]}]
- request: copy the medicine sheet into shelf.docx then send that file to Ines
  subtasks:
  - agent: excel
    instruction: Read medicines.xlsx.
    calls:
    - {think: Read the whole table., read_sheet: {path: medicines.xlsx}}
  - agent: word
    instruction: Create shelf.docx with the table.
    calls:
    - {think: Create a document with the table $r1., create_document: {path: shelf.docx, table: $r1}}
  - agent: email
    instruction: Send the file shelf.docx to Ines.
    calls:
    - {think: Send one mail with the file attached., send_mail: {to: [Ines], subject: Medicines, body: The file is attached., attachments: [shelf.docx]}}
  answer: I sent Ines shelf.docx.
  checks: [{file: shelf.docx, has: [Saline | 40]}, {file: emails/ines/*, has: [shelf.docx]}]
- request: animal with the most kilos on weights.png, into heavy.docx pls
  subtasks:
  - agent: ocr_pdf
    instruction: Read the table in weights.png.
    calls:
    - {think: Read the image as rows and columns., read_table: {path: weights.png}}
  - agent: excel
    instruction: Find the row of the table with the most Kilos.
    calls:
    - {think: "Sort $r1 by Kilos, largest first, and keep one.", query: {source: $r1, sort_by: Kilos, descending: true, limit: 1}}
  - agent: word
    instruction: Create heavy.docx with the row.
    calls:
    - {think: Create a document with the table $r2., create_document: {path: heavy.docx, table: $r2}}
  answer: I made heavy.docx.
  checks: [{file: heavy.docx, has: [Juno | 21], lacks: [Tofu]}]
- request: count my emails and put the number in tally.docx
  subtasks:
  - agent: email
    instruction: List all my emails.
    calls:
    - {think: Search with no filter to list all mail., search_mail: {}}
  - agent: excel
    instruction: Count the rows of the table.
    calls:
    - {think: Count all rows of $r1., query: {source: $r1, aggregate: [{function: count}]}}
  - agent: word
    instruction: Create tally.docx with the number.
    calls:
    - {think: Create a document with the result $r2., create_document: {path: tally.docx, text: "Emails: $r2"}}
  answer: I wrote $r2 in tally.docx.
  checks: [{file: tally.docx, has: ["Emails: 2"]}]
- request: mail the handover notes text to Ines, then move the doc to done
  subtasks:
  - agent: word
    instruction: Read handover.docx.
    calls:
    - {think: Read the document., read_document: {path: handover.docx}}
  - agent: email
    instruction: Email the text to Ines.
    calls:
    - {think: Send one mail whose body is $r1., send_mail: {to: [Ines], subject: Handover, body: $r1}}
  - agent: system
    instruction: Move handover.docx to the folder done.
    calls:
    - {think: Move it into the folder done/., move: {source: handover.docx, target: done/}}
  answer: I sent the text and moved the file.
  checks: [{file: emails/ines/*, has: [stays overnight]}, {file: done/handover.docx}, {file: handover.docx, exists: false}]

# Model-written demonstrations on invented files: jobs in which one agent makes two or three calls.
now: 2026-04-13 09:00
files:
  print_runs.xlsx: |
    Client | Product | Copies | Charge | Status
    Okafor | Flyers | 500 | 90 | paid
    Vesely | Posters | 40 | 160 | unpaid
    Amundsen | Flyers | 1200 | 180 | unpaid
    Quiroga | Menus | 60 | 70 | paid
  paper_store.xlsx: |
    Paper | Reams | Cost
    Gloss | 14 | 9
    Matte | 3 | 8
    Kraft | 0 | 6
    Vellum | 7 | 15
  crew.xlsx: |
    Name | Team | Rate | Overtime
    Noor | Press | 22 | 6
    Emeka | Bindery | 19 | 2
    Sunniva | Press | 25 | 9
    Tavish | Bindery | 18 | 0
  month_figures.xlsx: |
    Figure | Amount
    Rent | 800
    Sales | 0
  mileage.csv: |
    Driver | Place | Km
    Emeka | Airport | 34
    Noor | Old town | 8
    Emeka | Campus | 15
  new_runs.csv: |
    Client | Product | Copies | Charge | Status
    Bellamy | Labels | 300 | 45 | unpaid
  price_letter.docx: |
    # Our prices
    These prices hold until 30 June.
    Please send your files to Noor.
  artwork_guide.docx: Leave a margin of 3 mm on every side.
  upload_log.txt: Okafor sent the flyer artwork.
  calendar/me.ics: |
    title | start | end
    Proof check | 2026-04-14 09:00 | 2026-04-14 11:00
    Ink demo | 2026-04-15 14:00 | 2026-04-15 15:00
    Press cleaning | 2026-04-16 10:00 | 2026-04-16 12:00
  calendar/Noor.ics: |
    title | start | end
    Plate making | 2026-04-14 11:00 | 2026-04-14 13:00
  emails/me/Banner size.eml:
    text: |
      From: Sunniva <sunniva@printshop.example>
      To: me@printshop.example
      Date: Fri, 10 Apr 2026 12:00:00 +0000
      Subject: Banner size

      The banner must be 3 metres wide.
    banner_sketch.pdf: Banner with blue lettering
  emails/me/Toner offer.eml: |
    From: deals@toner.example
    To: me@printshop.example
    Date: Thu, 09 Apr 2026 12:00:00 +0000
    Subject: Toner offer

    Two cartridges for the price of one.
  emails/me/Last chance.eml: |
    From: deals@toner.example
    To: me@printshop.example
    Date: Sat, 11 Apr 2026 12:00:00 +0000
    Subject: Last chance

    Our sale ends on Sunday.
demonstrations:
- request: Add up the Charge in print_runs.xlsx and enter it as Sales in month_figures.xlsx.
  subtasks:
  - agent: excel
    calls:
    - think: First sum Charge, then enter it as Sales.
      query: {source: print_runs.xlsx, aggregate: [{function: sum, column: Charge}]}
    - think: "Update the row where Figure is Sales: Amount becomes $r1."
      update_rows: {path: month_figures.xlsx, where: [{column: Figure, value: Sales}], set: [{column: Amount, value: $r1}]}
  answer: Sales is now $r1 in month_figures.xlsx.
  reflections: Work out the figure first, then write it by its name.
  checks: [{file: month_figures.xlsx, has: [Sales | 500, Rent | 800]}]
- request: put tavish on the same rate as noor in the crew sheet
  subtasks:
  - agent: excel
    calls:
    - think: First look up Noor's Rate, then give it to Tavish.
      query: {source: crew.xlsx, where: [{column: Name, value: Noor}], columns: [Rate]}
    - think: "Update the row where Name is Tavish: Rate becomes $r1."
      update_rows: {path: crew.xlsx, where: [{column: Name, value: Tavish}], set: [{column: Rate, value: $r1}]}
  answer: Tavish's rate is now $r1.
  checks: [{file: crew.xlsx, has: [Tavish | Bindery | 22, Emeka | Bindery | 19]}]
- request: Remove the paper that costs the most from paper_store.xlsx.
  subtasks:
  - agent: excel
    calls:
    - think: First find the highest Cost, then delete its row.
      query: {source: paper_store.xlsx, aggregate: [{function: max, column: Cost}]}
    - think: Delete the row where Cost is $r1.
      delete_rows: {path: paper_store.xlsx, where: [{column: Cost, value: $r1}]}
  answer: I removed Vellum, which cost $r1.
  checks: [{file: paper_store.xlsx, has: [Gloss, Matte, Kraft], lacks: [Vellum]}]
- request: mileage log needs a total line at the bottom
  subtasks:
  - agent: excel
    calls:
    - think: First sum Km, then add it as a last row.
      query: {source: mileage.csv, aggregate: [{function: sum, column: Km}]}
    - think: Add one row with $r1, in the order Driver, Place, Km.
      add_rows: {path: mileage.csv, rows: [[Total, "", $r1]]}
  answer: I added a total of $r1 km to mileage.csv.
  checks: [{file: mileage.csv, has: [Campus | 15 Total, 57]}]
- request: Who in crew.xlsx earns more than the average Rate? Save them as above_average.xlsx.
  subtasks:
  - agent: excel
    calls:
    - think: First find the mean Rate, then save the rows above it.
      query: {source: crew.xlsx, aggregate: [{function: mean, column: Rate}]}
    - think: Keep rows where Rate is above $r1 and save them.
      query: {source: crew.xlsx, where: [{column: Rate, value: $r1, op: ">"}], save_as: above_average.xlsx}
  answer: Noor and Sunniva earn more than the average, $r1. I saved them as above_average.xlsx.
  checks: [{file: above_average.xlsx, has: [Noor, Sunniva], lacks: [Emeka, Tavish]}]
- request: Could you move the paid print runs out to a new file, settled.xlsx?
  subtasks:
  - agent: excel
    calls:
    - think: First save the paid rows, then delete them from the source.
      query: {source: print_runs.xlsx, where: [{column: Status, value: paid}], save_as: settled.xlsx}
    - think: They are saved, so delete rows where Status is paid.
      delete_rows: {path: print_runs.xlsx, where: [{column: Status, value: paid}]}
  answer: I moved 2 rows from print_runs.xlsx to settled.xlsx.
  reflections: To move rows, save them first and then delete them from the source.
  checks:
  - {file: settled.xlsx, has: [Okafor, Quiroga], lacks: [Vesely, Amundsen]}
  - {file: print_runs.xlsx, has: [Vesely, Amundsen], lacks: [Okafor, Quiroga]}
- request: Split crew.xlsx by Team into press_team.xlsx and bindery_team.xlsx.
  subtasks:
  - agent: excel
    calls:
    - think: First save the Press rows, then the Bindery rows.
      query: {source: crew.xlsx, where: [{column: Team, value: Press}], save_as: press_team.xlsx}
    - think: Now save the Bindery rows.
      query: {source: crew.xlsx, where: [{column: Team, value: Bindery}], save_as: bindery_team.xlsx}
  answer: I saved press_team.xlsx and bindery_team.xlsx.
  reflections: Each new file takes a call of its own.
  checks:
  - {file: press_team.xlsx, has: [Noor, Sunniva], lacks: [Bindery]}
  - {file: bindery_team.xlsx, has: [Emeka, Tavish], lacks: [Press]}
- request: from the print runs i need charge per product in by_product.xlsx and the unpaid ones in to_chase.csv
  subtasks:
  - agent: excel
    calls:
    - think: First save Charge by Product, then the unpaid rows.
      query: {source: print_runs.xlsx, group_by: [Product], aggregate: [{function: sum, column: Charge}], save_as: by_product.xlsx}
    - think: Now save the rows where Status is unpaid.
      query: {source: print_runs.xlsx, where: [{column: Status, value: unpaid}], save_as: to_chase.csv}
  answer: I saved by_product.xlsx and to_chase.csv.
  checks:
  - {file: by_product.xlsx, has: [Flyers | 270, Menus | 70]}
  - {file: to_chase.csv, has: [Vesely, Amundsen], lacks: [Okafor]}
- request: Add a column Pay to crew.xlsx, Rate times Overtime, and sort by it with the highest first.
  subtasks:
  - agent: excel
    calls:
    - think: First add the column Pay, then sort by it.
      add_column: {path: crew.xlsx, name: Pay, expression: Rate * Overtime}
    - think: Now sort the file by Pay, descending.
      sort_rows: {path: crew.xlsx, by: Pay, descending: true}
  answer: I added Pay and sorted crew.xlsx by it.
  checks: [{file: crew.xlsx, has: [Pay Sunniva, 225 Noor, 132 Emeka]}]
- request: "paper store: drop kraft, matte is 20 reams now, and add Linen, 5 reams at 12"
  subtasks:
  - agent: excel
    calls:
    - think: First delete Kraft, then update Matte and add Linen.
      delete_rows: {path: paper_store.xlsx, where: [{column: Paper, value: Kraft}]}
    - think: Now Matte's Reams becomes 20. Linen still follows.
      update_rows: {path: paper_store.xlsx, where: [{column: Paper, value: Matte}], set: [{column: Reams, value: 20}]}
    - think: Last, add one row, in the order Paper, Reams, Cost.
      add_rows: {path: paper_store.xlsx, rows: [[Linen, 5, 12]]}
  answer: I removed Kraft, set Matte to 20 reams and added Linen.
  reflections: Make one call for each change that was asked for.
  checks: [{file: paper_store.xlsx, has: [Matte | 20 | 8, Linen | 5 | 12], lacks: [Kraft]}]
- request: Append the rows of new_runs.csv to our list of print runs.
  subtasks:
  - agent: excel
    calls:
    - think: First read the new rows, then add them to print_runs.xlsx.
      read_sheet: {path: new_runs.csv}
    - think: Add the rows $r1.
      add_rows: {path: print_runs.xlsx, rows: $r1}
  answer: I added 1 row to print_runs.xlsx.
  checks: [{file: print_runs.xlsx, has: [Okafor, Bellamy | Labels | 300 | 45 | unpaid]}]
- request: Vesely has paid. Mark that in print_runs.xlsx and tell Noor by email how much is still unpaid.
  subtasks:
  - agent: excel
    instruction: Mark Vesely as paid in print_runs.xlsx, then total the unpaid Charge.
    calls:
    - think: First mark Vesely as paid, then sum what is unpaid.
      update_rows: {path: print_runs.xlsx, where: [{column: Client, value: Vesely}], set: [{column: Status, value: paid}]}
    - think: Now keep rows where Status is unpaid, and sum Charge.
      query: {source: print_runs.xlsx, where: [{column: Status, value: unpaid}], aggregate: [{function: sum, column: Charge}]}
  - agent: email
    instruction: Email Noor the unpaid total.
    calls:
    - think: Send one mail to Noor with the result $r2.
      send_mail: {to: [Noor], subject: Unpaid total, body: The unpaid total is $r2.}
  answer: I marked Vesely as paid and sent Noor the unpaid total, $r2.
  checks: [{file: print_runs.xlsx, has: [160 | paid]}, {file: emails/noor/*, has: [is 180]}]
- request: Write van_use.docx with the total km in the mileage file and a table of km per driver.
  subtasks:
  - agent: excel
    instruction: Find the total Km in mileage.csv, and the Km for each Driver.
    calls:
    - think: First sum Km over all rows, then for each Driver.
      query: {source: mileage.csv, aggregate: [{function: sum, column: Km}]}
    - think: Now group by Driver and sum Km.
      query: {source: mileage.csv, group_by: [Driver], aggregate: [{function: sum, column: Km}]}
  - agent: word
    instruction: Create van_use.docx with the total and the table.
    calls:
    - think: Create a document with the total $r1 and the table $r2.
      create_document: {path: van_use.docx, text: "Total km: $r1", table: $r2}
  answer: I wrote the total, $r1 km, and the table in van_use.docx.
  checks: [{file: van_use.docx, has: ["Total km: 57", Emeka | 49, Noor | 8]}]
- request: get rid of the rate column in the crew list, sort it by name and make a pdf of it
  subtasks:
  - agent: excel
    instruction: Delete the column Rate from crew.xlsx and sort it by Name.
    calls:
    - think: First delete the column Rate, then sort by Name.
      delete_columns: {path: crew.xlsx, columns: [Rate]}
    - think: Now sort the file by Name, ascending.
      sort_rows: {path: crew.xlsx, by: Name, descending: false}
  - agent: ocr_pdf
    instruction: Convert crew.xlsx to crew.pdf.
    calls:
    - think: Convert it, with the same name and the ending .pdf.
      convert: {path: crew.xlsx, target: crew.pdf}
  answer: I deleted Rate, sorted crew.xlsx by Name and made crew.pdf.
  checks: [{file: crew.xlsx, has: [Overtime Emeka], lacks: [Rate]}, {file: crew.pdf, has: [Sunniva], lacks: [Rate]}]
- request: Book Noor and me a half-hour catch-up on 2026-04-14, as early as we are both free.
  subtasks:
  - agent: calendar
    calls:
    - think: First find a shared gap, then book the catch-up in it.
      find_free_slots: {people: [me, Noor], start: 2026-04-14, minutes: 30}
    - think: Create the event at the start of the gap in $r1.
      create_event: {title: Catch-up, start: $r1.start, minutes: 30, people: [me, Noor]}
  answer: I booked Catch-up for you and Noor at $r1.start.
  reflections: Finding a free time books nothing, so create the event next.
  checks:
  - {file: calendar/me.ics, has: [Catch-up | 2026-04-14 13:00, 2026-04-14 13:30]}
  - {file: calendar/Noor.ics, has: [Catch-up | 2026-04-14 13:00]}
- request: cancel the ink demo and push press cleaning to 3pm
  subtasks:
  - agent: calendar
    calls:
    - think: First delete Ink demo, then move Press cleaning.
      delete_event: {title: Ink demo}
    - think: Now change the start of Press cleaning. 3pm is 15:00.
      change_event: {title: Press cleaning, new_start: "15:00"}
  answer: I deleted Ink demo and moved Press cleaning to 15:00.
  checks: [{file: calendar/me.ics, has: [Press cleaning | 2026-04-16 15:00 | 2026-04-16 17:00], lacks: [Ink demo]}]
- request: Block 45 minutes for corrections right after my proof check.
  subtasks:
  - agent: calendar
    calls:
    - think: First find when Proof check ends, then add the event.
      list_events: {title: Proof check}
    - think: Create an event that starts at the end of $r1.
      create_event: {title: Corrections, start: $r1.end, minutes: 45}
  answer: I added Corrections at $r1.end.
  checks: [{file: calendar/me.ics, has: [Corrections | 2026-04-14 11:00, 2026-04-14 11:45]}]
- request: Add a paper delivery on 21 April at 8 and a safety walk on 23 April at 2 pm to my calendar, and mail Emeka the dates.
  subtasks:
  - agent: calendar
    instruction: Add Paper delivery on 2026-04-21 at 08:00 and Safety walk on 2026-04-23 at 14:00.
    calls:
    - think: First add Paper delivery, then Safety walk.
      create_event: {title: Paper delivery, start: 2026-04-21 08:00}
    - think: Now add Safety walk.
      create_event: {title: Safety walk, start: 2026-04-23 14:00}
  - agent: email
    instruction: Email Emeka the two dates.
    calls:
    - think: Send one mail to Emeka with both dates.
      send_mail: {to: [Emeka], subject: Two dates, body: The paper delivery is on 21 April at 08:00 and the safety walk on 23 April at 14:00.}
  answer: I added both events and sent Emeka the dates.
  checks:
  - {file: calendar/me.ics, has: [Paper delivery | 2026-04-21 08:00, Safety walk | 2026-04-23 14:00]}
  - {file: emails/emeka/*, has: [21 April, 23 April]}
- request: Save the sketch from Sunniva's mail in the folder artwork, and reply that I have it.
  subtasks:
  - agent: email
    calls:
    - think: First find Sunniva's mail, then save its file and reply.
      search_mail: {sender: Sunniva}
    - think: Save the attachments of $r1. The reply still follows.
      save_attachments: {id: $r1.id, folder: artwork}
    - think: Last, send the reply to its sender.
      send_mail: {to: [Sunniva], subject: "Re: Banner size", body: I have the sketch., reply_to: $r1.id}
  answer: I saved artwork/banner_sketch.pdf and replied to Sunniva.
  checks: [{file: artwork/banner_sketch.pdf, has: [blue lettering]}, {file: emails/sunniva/*, has: [I have the sketch]}]
- request: bin everything from deals@toner.example
  subtasks:
  - agent: email
    calls:
    - think: First find the mails from this sender, then delete them.
      search_mail: {sender: deals@toner.example}
    - think: Delete the mail in each row of $r1.
      delete_mail: {id: "{id}", for_each: $r1}
  answer: I deleted 2 mails.
  checks:
  - {file: emails/me/Toner offer.eml, exists: false}
  - {file: emails/me/Last chance.eml, exists: false}
  - {file: emails/me/Banner size.eml}
- request: Mail Ilse the total overtime from the crew sheet, and remind Jorunn to hand in his timesheet.
  subtasks:
  - agent: excel
    instruction: Find the total Overtime in crew.xlsx.
    calls:
    - think: Sum Overtime over all rows.
      query: {source: crew.xlsx, aggregate: [{function: sum, column: Overtime}]}
  - agent: email
    instruction: Email Ilse the total, and remind Jorunn to hand in his timesheet.
    calls:
    - think: First mail Ilse the result $r1, then remind Jorunn.
      send_mail: {to: [Ilse], subject: Total overtime, body: The total overtime is $r1.}
    - think: Now send Jorunn the reminder.
      send_mail: {to: [Jorunn], subject: Timesheet, body: Please hand in your timesheet.}
  answer: I sent Ilse the total, $r1, and reminded Jorunn.
  checks: [{file: emails/ilse/*, has: [is 17], lacks: [timesheet]}, {file: emails/jorunn/*, has: [hand in your timesheet]}]
- request: In the price letter, change 30 June to 31 December and add "Delivery is free." at the end.
  subtasks:
  - agent: word
    calls:
    - think: First replace the date, then append the line.
      replace_text: {path: price_letter.docx, old: 30 June, new: 31 December}
    - think: Now append the line.
      append_to_document: {path: price_letter.docx, text: Delivery is free.}
  answer: I changed the date and added the line in price_letter.docx.
  checks: [{file: price_letter.docx, has: [until 31 December, Noor. Delivery is free.], lacks: [30 June]}]
- request: copy the upload log into backups, then add "Vesely sent the poster" to the original
  subtasks:
  - agent: system
    calls:
    - think: First copy the log into backups/, then append the line.
      copy: {source: upload_log.txt, target: backups/}
    - think: Now append the line to the original.
      write_text: {path: upload_log.txt, text: Vesely sent the poster, append: true}
  answer: I copied upload_log.txt to backups and added the line to the original.
  checks:
  - {file: backups/upload_log.txt, has: [Okafor], lacks: [Vesely]}
  - {file: upload_log.txt, has: [Okafor, Vesely sent the poster]}
- request: Send Emeka the price letter and the artwork guide as PDFs.
  subtasks:
  - agent: ocr_pdf
    instruction: Convert price_letter.docx and artwork_guide.docx to PDF.
    calls:
    - think: First convert the price letter, then the artwork guide.
      convert: {path: price_letter.docx, target: price_letter.pdf}
    - think: Now convert the artwork guide.
      convert: {path: artwork_guide.docx, target: artwork_guide.pdf}
  - agent: email
    instruction: Email price_letter.pdf and artwork_guide.pdf to Emeka.
    calls:
    - think: Send one mail to Emeka with both files attached.
      send_mail: {to: [Emeka], subject: Price letter and artwork guide, body: Both PDFs are attached., attachments: [price_letter.pdf, artwork_guide.pdf]}
  answer: I sent price_letter.pdf and artwork_guide.pdf to Emeka.
  checks:
  - {file: price_letter.pdf, has: [30 June]}
  - {file: artwork_guide.pdf, has: [3 mm]}
  - {file: emails/emeka/*, has: [price_letter.pdf, artwork_guide.pdf]}

# Model-written, to the curator's instruction, from each request and its plan alone.
Sort rent_roll_march.xlsx by the Arrears column, biggest first:
- Order the rent sheet by amount owed, high to low
- I want to see which tenants are furthest behind, so can you rearrange the list with them at the top?
- Worst debts first in the tenant spreadsheet
- Rank this month's rents so the unpaid balances run from largest down to smallest
members_2024.xlsx has people in it twice. Remove the duplicate rows, going by email address, and keep the newest one:
- Dedupe the membership list
- Some folk signed up more than once with the same email. Could you leave just their latest entry?
- I need one line per member in the spreadsheet, the most recent one
- Clean the repeats out of our contacts sheet so nobody gets the mailing double
Add a EUR column to pricelist_hanoi.xlsx converting the USD unit prices at 0.92:
- Show the price list in another currency too
- Our overseas buyers want costs in their own money, can you work that out next to each item at the rate I give you?
- Apply the exchange rate to the supplier's prices in a new column
- I'd like the product sheet to have euros alongside the dollars
In drug_stock.xlsx highlight in red everything that expires in the next 60 days:
- Flag short-dated medicines on the stock sheet
- Can you colour in whatever is about to go out of date so we use it up first?
- I want the pharmacy inventory to show at a glance what's near its use-by
- Shade the rows for meds that won't last much longer
Replace "Harlow Estates Ltd" with "Harlow Living Ltd" everywhere in lease_template.docx:
- Swap the old company name for the new one in the tenancy agreement
- We've rebranded and the standard contract still has what we used to be called all through it, can you fix that?
- Find and replace the landlord's name in the lease
- Every mention of the firm in our Word template should show its current name
Please put a table of contents at the front of club_handbook.docx, built from the headings:
- Contents page for the handbook, please
- Nobody can find anything in the members' guide. Could you list the sections and their pages at the start?
- Generate an index of chapters from the titles in the Word file
- I'd like the club manual to open with a list of what's where
Forward the latest email from Seabright Freight to Noor with a note saying please check the charges:
- Pass the shipper's last message on to my colleague to look over the fees
- The freight company just wrote, could you send it along and ask her whether the costs are right?
- Fwd newest carrier mail with a short cover note
- I want a second pair of eyes on what the forwarder is billing us, so share their most recent email with my teammate
Email the coaches list that Pitch 2 is closed on Saturday because of waterlogging:
- Tell the coaches the pitch is off
- The ground's flooded, can you drop all the team managers a line so nobody turns up?
- Send a field closure notice to the coaching group
- Everyone who runs a squad needs a message saying we can't play there and why
Move Biscuit's dental from Tuesday 10:00 to Thursday 14:30:
- Reschedule a pet's appointment
- The owner can't make the teeth cleaning, could you shift it to later in the week?
- Push the procedure to a different slot in the diary, same length
- That animal's booking needs to be on another day and time
Set up U12 training every Wednesday 17:30-19:00 on the astro from 4 Sept until 18 Dec:
- Add a repeating practice to the calendar
- The juniors train at the same time each week this term, can you get all of those in the diary?
- Block out the all-weather pitch weekly for the youth team till the season ends
- I want the squad's regular evening session showing every week between the start and finish dates
Merge invoice_7731.pdf, packing_7731.pdf and origin_7731.pdf into one file, customs_7731.pdf, in that order:
- Join the shipping documents into a single PDF
- The broker wants the bill, packing list and origin certificate as one attachment, can you stitch them together?
- Build the customs pack from these files, in the sequence I list
- I need the clearance paperwork back to back in one document
Rename all the photos in Inspections/Flat12 to Flat12_2024-05-08_01, _02 and so on:
- Batch rename the inspection pictures
- The snaps from the property visit still have camera names, could you label them with the flat, the day and a counter?
- Number the images in that folder in sequence with a common prefix
- I want the walk-round shots to have tidy filenames that say where and when they were taken
zip up the Xrays/2023 folder and put it in Backups as xrays_2023.zip:
- Compress the old X-rays into backups
- Could you pack last year's radiographs into a single archive for safekeeping?
- I need a zipped copy of the imaging directory stored with the backup files
- Archive that folder of scans
Go through arrears_april.xlsx and email every tenant more than 14 days late a polite reminder with the amount they owe:
- Chase the late rent
- Could you send a friendly nudge to everyone who's well behind on the debts sheet, saying how much is outstanding?
- Overdue tenants should each get a courteous message with their balance
- Use the list of who owes what to mail payment reminders to those past the grace period
Read the scanned supplier invoices in Scans/May and add supplier, invoice no, date and total for each to purchases.xlsx:
- Log the scanned bills in the spending sheet
- There's a pile of vendor invoices I've scanned, can you type up who they're from, the reference, when and how much?
- I want a row in the purchase book for every bill in the scans folder
- Bring the bookkeeping up to date from this month's supplier PDFs
Make a booster reminder letter from booster_letter.docx for each pet in vaccinations.xlsx that is due in June:
- Mail merge the jab reminders
- Can you see which animals need their shots soon and do our standard letter for each owner?
- I need a letter ready to post for every patient whose vaccine is coming up
- Run off the recall notices from the immunisation list using the usual template
Put all the matches in fixtures_autumn.xlsx into the club calendar with opponent, venue and kick-off time:
- Import the fixture list into the diary
- The season's games are out, could you add each one to our calendar with who we play, where and when?
- I want an event for every game on the schedule spreadsheet
- Get the league programme onto the shared calendar so people know where to turn up
Save the attachments from this week's Vetlab emails into Lab Results/Week 19:
- File the lab reports from my inbox
- Could you download whatever the laboratory has sent lately and put it in the folder for the week?
- I want all the emailed test results together on the drive
- Grab the files attached to the lab's recent messages and store them with the other results
? Fill in quote_template.docx for Marlow Delicatessen, 40 cases of olive oil at 62.50, turn it into a PDF and email it to buyer@marlowdeli.example
: - Quote this customer and send it as a PDF
  - A shop wants a price for some cases, can you put it on our usual form and mail their buyer a PDF?
  - Prepare a quotation from the template, export it, send it off
  - The client needs a formal offer in their inbox with product, quantity and price, in a format they can't edit
? Dr Patel is off sick on Friday. Cancel all her appointments that day and email the owners to apologise and ask them to rebook
: - Clear the vet's diary for the day and tell the clients
  - One of our doctors is unwell, could you call off her bookings and write to people to say sorry and pick a new time?
  - 'Staff absence: scrap the consults, send apologies'
  - Nobody should turn up for a vet who isn't in, so take the visits out and ask the pet owners to reschedule
Get the expiry date off gas_cert_14_Birch_Rd.pdf and put a calendar reminder 30 days before it:
- Set a renewal reminder from the gas certificate
- I don't want the safety check to lapse, can you see when it runs out and warn me ahead of time?
- Diary a heads-up before the date this certificate is valid until
- Look at the boiler paperwork for the property and put an alert in for when to book the next one
Check packing_list_5520.pdf against PO_5520.xlsx and mark any lines where the quantities dont match:
- Reconcile the packing slip with the order
- Did the supplier ship what we asked for? Flag anything short or over on the spreadsheet
- I want the purchase order to show which items differ from the delivery paperwork
- Compare counts shipped and counts ordered, highlight discrepancies
Add up each coach's hours from the club calendar for October and enter them in coach_pay.xlsx:
- Total the coaching time for payroll
- It's time to pay the trainers, can you work out from the diary how long each one worked and fill in the wages sheet?
- I need last month's session hours per person in the pay spreadsheet
- Tally who coached how much from the calendar and record it
Pull the action items out of committee_minutes_12Mar.docx and email each person their own:
- Send out the to-dos from the minutes
- Could you go through the meeting notes and let everybody know what they agreed to do?
- Each committee member should get a message with just their tasks
- Follow up on the last meeting by mailing people the jobs assigned to them
Go through the replies to "Awards Dinner" and record who's coming and how many guests in dinner_rsvp.xlsx:
- Update the RSVP sheet from my inbox
- People have been answering the invitation, can you note who said yes and how many they're bringing?
- I need a headcount for the do, put the emailed responses in the spreadsheet
- Log acceptances, regrets and plus-ones on the guest list
Turn the scanned referral referral_luna.pdf into an editable Word document:
- Convert this scan to Word
- The letter from the other practice is only a picture and I need to change it, can you make it something I can type in?
- OCR the referral and save it as a doc
- I'd like a version of this PDF with text I can edit, paragraphs kept
Write the Q1 owner statement for Mr Castellano in Word using the rent and costs for his flats in ledger_2024.xlsx:
- Do the landlord's quarterly statement
- The owner wants to know what his properties made, could you write it up from the accounts sheet?
- I need a document showing income, expenses and net for one client's flats
- Sum up money in and out from the books and draft a report for the property owner
Find the newest ETA for container TQLU4471 in my email and update the delivery event in the calendar:
- Sync the delivery date with the latest shipping update
- The boat's been delayed again, can you see what they last told us and shift the diary entry?
- The calendar should show when the shipment is really arriving according to my mail
- Check my inbox for when the container is now due and reschedule the drop-off
Which juniors in juniors.xlsx have no consent form in the Consents folder? Put Missing next to them:
- Flag the kids without permission slips
- Can you check the youth list against the forms we have saved and mark whoever hasn't handed one in?
- I need the squad sheet to show whose parents still owe us a signed form
- Cross-check young players with the consent files and note the gaps
? Find everything below reorder level in consumables.xlsx, make a purchase order from po_template.docx and email it to Medivale
: - Reorder whatever's running low
  - Could you look at the supplies sheet, put what we're short of on our order form and send it to the wholesaler?
  - Raise and mail a PO for items under minimum stock
  - We need to top up the cupboard, so get an order off to the supplier based on the inventory
'Make a Word sheet of tomorrow''s surgeries from the Theatre calendar: time, animal, procedure, vet':
- Draw up the next day's op list
- Can you give me a printable page of who's being operated on, when, for what and by whom?
- Theatre diary into a Word table
- The nurses need a running order of the booked procedures as a document
The leases in Scans/Inbox are all called scan001 etc. Read each one and rename it to tenant surname plus start date:
- Name the scanned leases by tenant and start date
- I can't tell which tenancy agreement is which, could you open them and give each a proper filename?
- Relabel the scanner's PDFs according to what's in them
- Each rental contract in the scans folder should be called after who rents and when they moved in
Read bank_statement_sept.pdf, tick off who has paid in subs_2024.xlsx and email the treasurer the names still unpaid:
- Reconcile subs with the bank and report the non-payers
- Can you see whose fees have come in, update the members' sheet and let the treasurer know who hasn't paid?
- Our finance person needs a list of outstanding dues once the statement's been checked off
- Match incoming payments to the membership list, mark them, then mail over who's left
Work out the deposit refund for Flat 6 from deductions.xlsx, write the tenant a letter itemising it and save it as a PDF:
- Deposit return letter with breakdown, as a PDF
- A tenant's moved out, could you figure out what they get back after charges and write to explain it?
- I need a PDF for the leaving renter showing what we kept and what we're repaying
- Take the cleaning and damage costs off the bond and draft the end-of-tenancy statement
Find three free half hour slots in my calendar next week and email them to Priya Nair for a viewing of 22 Canal Wharf:
- Offer the applicant some viewing times
- Someone wants to see a property, can you check when I'm free and send them a few options?
- Mail my availability for a look round the flat
- Pick out some gaps in my diary so the prospective tenant can choose when to visit
Chart monthly sales by product line from sales_2024.xlsx and put the chart in board_report.docx under Trading:
- Add a sales graph to the board paper
- The directors want to see how each range has sold month by month, can you plot it and put it in the report?
- The trading section needs a picture of revenue by product from the spreadsheet
- Graph the takings per category and paste it into the Word write-up
? Take Mrs Doyle's email about the leaking tap, log it in repairs.xlsx and book Finch Plumbing in the calendar for Thursday 9am
: - Log the tenant's repair and book the contractor
  - A resident has written in about something broken, can you add it to the maintenance sheet and put the plumber in the diary?
  - Turn this fault report into a tracker entry and a call-out
  - I want the emailed problem recorded on the jobs list with a tradesman's visit scheduled
Black out the owner's address and phone number in history_rocky.pdf then email it to claims@pawsure.example:
- Redact the pet's record and send it to the insurer
- The insurance people want the medical notes, could you hide the client's contact details before mailing them?
- Strip personal info from the patient PDF, then send it for the claim
- The claims team should get a copy of the clinical history with the owner's private bits covered
Combine all the daily till CSVs in Bar/Takings/July into one sheet, takings_july.xlsx:
- Merge the till exports into one spreadsheet
- There's a separate file for each day's bar sales, can you put them together so I can see the whole month?
- Stack the cash register downloads under a single header
- I want one workbook holding all the takings from that folder
? 'New member Elena Marsh: create her folder under Members, fill in welcome_letter.docx with her name and number 1042, and email it to her'
: - Onboard a new member
  - Someone's just joined, could you set up their file, do the welcome note and send it over?
  - Folder, personalised greeting letter and email for our latest sign-up
  - The newcomer needs a place on the drive and the joining letter with their membership number in their inbox
Archive the {thing} from {month} into {folder}:
- file away last month's petty cash receipts
- The little cash chits are piling up, can you move them to the admin archive?
- I want the old cash vouchers out of the way but kept on record
- Put the month's small spending slips into storage on the shared drive
Delete temp files older than {n} weeks from {folder}:
- purge stale temp files
- There's a lot of old temporary junk in the project folder, could you get rid of it?
- Free some room by binning scratch files from ages ago
- I'd like only recent temporary files left in that directory
What are the {n} biggest files in {folder}?:
- largest files in this folder?
- Something is eating all the space in our project area, which files are the culprits?
- List the heaviest few documents by size
- I need to make room, so show me the bulkiest items first
Where did I save {doc}? Somewhere under {folder} I think:
- locate the handbook
- I've lost a Word document somewhere on the shared drive, can you hunt it down?
- Which folder did the employee manual end up in?
- Give me the path to that file I misplaced
Create twelve month subfolders for {year} in {folder}:
- monthly folders for the new year
- Could you set up a folder for each month so we're ready for filing?
- I want the team drive divided up month by month
- Make the usual year's worth of empty directories, one per month
Restore {book} from the recycle bin, I deleted it on {day}:
- undelete my spreadsheet
- Oops, I binned the equipment list by mistake, can you get it back?
- Recover a workbook from the trash
- I need the file I removed back where it used to be
desktop shortcut to {folder} for {staff} pls:
- folder link on a colleague's desktop
- She can never find the shared folder, could you give her an icon for it?
- Make the admin area open with a double click from the desktop
- Set up a quick way into the team drive on their home screen
Copy {pdf} onto the USB stick for {staff}:
- rules onto the memory stick
- A colleague needs to take this PDF away, can you pop it on the thumb drive?
- Save a copy of the document to the flash drive
- I want the rulebook on a pen drive to hand over
Clear out the empty subfolders under {folder}/{year}:
- delete blank folders
- Loads of last year's folders have nothing in them, can you remove those?
- Prune the directories that hold no files
- I only want to see folders with something inside on the team drive
Show me what changed in {folder} since {day}:
- recent changes in the shared folder
- I've been away a few days, which files have people touched?
- List documents added or edited lately on the team drive
- Catch me up on what's new or modified in there
Give {staff} access to {folder}:
- grant folder permission
- My colleague can't open the admin area, could you let her in?
- Share the team folder with another member of staff
- Add someone to the people allowed on that drive
Find identical copies of files across {folder} and {staff}'s home folder:
- duplicate file check
- I suspect we've saved the same things in both places, can you look?
- Which documents exist twice between the project area and a personal folder?
- List exact doubles so we can save space
Tidy {staff}'s downloads into subfolders by file type, under {folder}:
- sort downloads by type
- The downloads folder is a tip, could you group the PDFs, pictures and spreadsheets separately?
- Organise downloaded files with a folder for each extension
- I'd like each kind of file in its own place so things are easier to find
Roll {doc} back to the version from {date}:
- revert to an earlier version
- Someone has messed up the fire instructions, can we have the older copy back?
- Undo the recent edits using the document's history
- I want the Word file as it was before it got changed
How much disk space is {folder}/{year} using?:
- folder size?
- Could you check how much room that year's accounts take on the drive?
- Total up the storage used by this directory
- We're running short of space, how big is the finance folder?
Freeze the header row and the {col} column in {book}:
- freeze panes
- I lose the headings whenever I scroll, can you make them stay put?
- Pin the top row and the money column in the charges sheet
- Keep titles and amounts visible as I move around the spreadsheet
Pivot {year} maintenance spend at {block} by contractor:
- repair costs per contractor, pivot
- How much did we pay each tradesman for the building over the year?
- Summary table of upkeep spending by firm, please
- I want to see who our maintenance money went to at that block
Put the rents at {block} up by {pct} in the rent schedule:
- apply the rent rise
- It's review time, can you raise everyone's rent in the block by the agreed percentage?
- Uplift the tenants' rents in the spreadsheet
- I need the rent list to show the new higher amounts
Add a dropdown to the Status column of {book}, default {status}:
- status pick list
- People type all sorts in that column, can you give them set choices with one preselected?
- Put a selection menu on the shipping sheet's status cells
- I want to choose the stage from a list instead of typing it
Set {book} to print landscape on one page wide, {month} tab only:
- fit the tab to page width, sideways
- The equipment list spills over when printed, can you fix just that month's sheet?
- Change the page setup so all columns come out together in landscape
- I need a tidy wide printout of a single tab
Work out the occupancy rate at {block} for {quarter}:
- quarterly occupancy figure
- How full was the building over the last quarter?
- Give me the percentage of flats let versus empty
- The owner wants to know what share of units had tenants, can you calculate it?
Apportion the {year} service charge for {block} by floor area:
- split service charge by flat size
- What does each leaseholder owe if we share the year's costs by square footage?
- Allocate the block's running costs in proportion to area
- I need each flat's share of the annual charge, bigger ones paying more
Log {n} ml of {drug} in the controlled drugs register:
- controlled drug entry
- We've just used some of a restricted medicine, can you write it in the book?
- Record the dose drawn in the CD log
- Keep the locked cabinet register up to date with this amount
Enter today's weight for {pet}, {n} kg, on the weight clinic sheet:
- log a pet's weigh-in
- The dog has just been on the scales, could you note the result?
- Add the latest kilos to the slimming tracker
- Update this patient's weight record so we can follow progress
Build the {month} on-call rota, {vet} can't do weekends:
- next month's on-call schedule
- Can you work out who covers out of hours, bearing in mind one vet's availability?
- Share the emergency shifts among the doctors
- I need a duty roster that avoids the days people can't work
'Update the league table: {team} won by {n}':
- put the result in the standings
- Our juniors won, can you redo the points and positions?
- Refresh the division table after the latest match
- I want the rankings to reflect the weekend's score
Who are the top {n} scorers for the {team} in the stats workbook?:
- leading scorers?
- Which of the kids has scored most this season?
- Rank the squad's best few by goals from the stats sheet
- I need the highest scoring players for a shout-out
Calculate landed cost per unit for {product} on shipment {ref}, freight and duty included:
- unit cost with shipping and duty
- What does each item really cost us once it's got here and cleared customs?
- Spread carriage and import tax over the goods in the consignment
- I need the all-in cost per piece before setting a price
Look up the tariff code for {product} in tariffs.xlsx and fill it in on order {ref}:
- HS code onto the order
- What customs number do these goods come under? Add it to the order please
- Find the product's commodity code in our duty list and enter it
- The purchase order needs its import classification completing
gross margin on {product} for {quarter}?:
- product margin for the quarter
- How much did we make on that line after the cost of buying it?
- Sales less cost of goods as a percentage for this item
- I'd like to know whether the blankets were profitable last quarter
'Fix the #REF errors on the {month} tab of {book}':
- repair broken references
- The budget is showing errors all over one month's sheet, can you sort it?
- Mend the formulas pointing at deleted cells
- I want that tab calculating properly again
Split the Name column into first and last in the {team} contact sheet for {year}:
- separate forenames and surnames
- The team list has whole names in a single cell, could you break them apart?
- Give the players' contacts a surname column of their own
- I need to sort the squad by family name, so divide the name field
Compare budget with actuals for {block}, {quarter}, and show the variance:
- budget vs actual for the block
- Did we overspend on the building last quarter, and where?
- Show planned and real costs side by side with the difference
- I need a variance table for the property
Export the {month} tab of {book} as CSV:
- save one sheet as CSV
- Could you turn that month's shipping tab into a comma separated file?
- I need a plain data file of this worksheet for uploading
- Pull a single tab out of the workbook in CSV format
Work out {staff}'s mileage claim for {month} at 45p a mile:
- mileage expenses total
- How much do we owe him for last month's driving?
- Multiply the business miles by our rate
- I need a colleague's car travel reimbursement calculated
How many days of leave has {staff} got left at the end of {month}? It's in the holiday tracker:
- leave balance?
- Can you check how much holiday she still has to take?
- Take days used off the allowance in the time-off sheet
- Before I approve a break, tell me what entitlement remains
Transpose the {quarter} table in {book} so the months run across:
- flip rows and columns
- This table is the wrong way round, can you put the months along the top?
- Turn the quarter's shipping figures on their side
- I want the periods as column headings instead of down the left
Sign the {flat} keys out to {trade} in the key register:
- log keys out
- The roofer has just taken the keys to a flat, can you note it?
- Record which contractor has borrowed the set
- Update the key book so we know who's holding them
How many pallets do we need for the {product} on order {ref}? Carton sizes are in the workbook:
- pallet count for the order
- Going by the box dimensions, how many pallets will this lot fill?
- Work out how the cartons stack for shipping
- I need the number of pallet spaces to book with the haulier
Work out {staff}'s commission for {quarter}:
- quarterly commission calc
- What has our salesman earned on his deals this quarter?
- Apply the commission rate to a rep's sales
- Payroll needs the sales bonus amount for a colleague
Add page numbers and a {month} footer to {doc}:
- number pages and add footer
- Could you put the month and page number at the bottom of the funding application?
- Paginate the Word file with a dated line at the foot
- I want every sheet of the bid numbered and labelled underneath
Proofread {doc} for spelling before {staff} sees it:
- spellcheck the bid
- Could you look over the funding application for typos before I pass it on?
- Catch any misspelt words in this document
- I don't want embarrassing slips in it when my colleague reads it
Accept all of {staff}'s tracked changes in {doc}:
- accept all revisions
- I'm happy with her edits, can you make them permanent?
- Give me a clean copy of the application with the markup taken in
- Approve the reviewer's redlines throughout the document
Put a DRAFT watermark on {doc}, it's only for {staff}:
- watermark as draft
- Can you make it obvious on each page that this isn't final?
- Stamp faint draft lettering behind the text
- Mark the fire instructions as a working copy before I share them
Boil {doc} down to {n} bullet points:
- handbook in bullets
- Nobody will read the whole manual, can you give me the main points?
- Condense this long document into a short list
- I need a quick digest of the staff guide
'Write a notice for the lobby at {block}: water off on {date}':
- water shut-off sign
- Can you do something for the entrance hall warning residents the supply will be off?
- Draft a noticeboard announcement about the outage
- People in the block need a posted heads-up that there'll be no water
Draft a landlord's reference for {tenant}, {n} years with us and no trouble:
- tenant reference letter
- A good tenant is moving on and needs us to vouch for her, can you write it?
- Confirm in a letter how long they rented and that all went well
- Something for the next landlord saying they were reliable
Write home care instructions for {pet} after {op}:
- post-op care sheet
- The dog goes home today, can you write up what the owner should do?
- Draft discharge advice for a pet after an operation
- I need a handout on looking after the animal while it recovers
Make a poster for the {event} on {date}:
- quiz poster
- Could you knock up something eye-catching to advertise our social evening?
- Design a sign for the wall promoting the trivia night
- We need a printed advert to get people along to the club event
Write up a match report for the {team} from my notes of {day}'s game:
- match write-up from notes
- Can you turn my jottings on the game into a proper article?
- Tell the story of the latest fixture using what I scribbled down
- I need a piece for supporters on how the side played
Draft a sponsorship agreement with {sponsor} for {amount}:
- sponsor contract draft
- A local firm has agreed to back us, can you put the terms in writing?
- Prepare a document setting out what the sponsor pays and gets
- We need paperwork for a business to sign for its sponsorship
What's the word count of section {n} in {doc}?:
- section word count
- How long is that part of the funding application?
- Count the words under just this heading
- I need to check a chapter of the bid against the length limit
Write a condolence card to {client} about {pet}:
- pet sympathy card
- A client has lost her dog, could you write a few kind words?
- Draft a bereavement message to the owner
- I'd like to say how sorry we are about their animal passing
Prepare a risk assessment for the {event} on {date}:
- event risk assessment
- Can you list what could go wrong at the open day and how we'll prevent it?
- Draw up the hazards and precautions form
- We need the health and safety paperwork before visitors come
Draft a notice to quit for {tenant} at {block}:
- notice to vacate
- We need a tenant to leave, can you prepare the formal letter?
- Write the document ending a tenancy
- Draft something official telling the occupier to give the flat back
Write catalogue copy for our {product}, about {n} lines:
- short product blurb
- Could you write a few appealing lines about this item for the brochure?
- Describe the crockery for our range listing
- I need brief sales wording to make buyers want these
List the comments {staff} left in {doc}:
- extract reviewer comments
- What did he say in the margins of the manual?
- Gather a colleague's notes on the document into a list
- I want all the feedback bubbles in one place to work through
Make a {year} player of the season certificate for the {team}:
- best player certificate
- Awards night is coming, can you make something to present to our star player?
- Design a printable end of season award
- We need a certificate to frame for the team's top performer
Set {doc} to double spacing with wide margins for {staff}:
- double space, bigger margins
- She wants room to scribble on the document, can you spread it out?
- Widen the line gaps and page edges in the Word file
- Lay the procedure out for marking up by hand
Write a prescription for {pet}, {drug}, on the practice form:
- fill in a pet prescription
- Could you put this patient's medication on our script template?
- Prepare the drug order form for the vet to sign
- I need a written script for an animal on the surgery's paperwork
Summarise the thread with {staff} about {topic}:
- email thread recap
- Where did we get to in all that back and forth about the insurance?
- Give me the gist of my conversation with a colleague
- I haven't time to read the chain, what are the main points?
Flag all unread mail from {supplier} since {day}:
- flag a supplier's unread messages
- Can you mark whatever they've sent lately that I haven't opened?
- Star the recent unopened emails from this sender
- I don't want to miss anything new from that company, tag it for follow-up
Ask {trade} for a price on the annual contract at {block}:
- request a cleaning quote
- Could you email the cleaners and see what they'd charge for a year at the block?
- Get a contractor to price the yearly service
- I need an estimate from the firm for looking after the building
Thank {sponsor} for supporting the {event}:
- sponsor thank-you
- Could you drop the firm a line saying how grateful we are for their help?
- Send our appreciation to the business that backed the event
- I want our supporter to know they made a difference to the camp
Move the emails about {topic} from {year} into their own mail folder:
- file audit mail together
- My inbox is cluttered with old messages on one subject, can you give them a folder?
- Gather that year's related emails in a separate mailbox folder
- I'd like all the auditor correspondence in one place
Ask {supplier} to send samples of {product}:
- sample request to supplier
- Could you see if they'll post us a few to look at?
- Email the vendor for trial pieces of the product
- We want to check the quality before ordering, ask for some examples
Tell {client} that {pet}'s food is ready to collect:
- pet food pickup message
- Can you let the owner know her order has come in?
- Notify a client that the animal's diet is waiting at reception
- Email the customer to come and fetch the food
Anything from {staff} stuck in junk since {day}?:
- check spam for a sender
- He says he emailed but I've seen nothing, did it get filtered?
- Search the junk folder for recent messages from a colleague
- Make sure I haven't missed mail that was wrongly marked as spam
Block the sender pretending to be {supplier} and report {day}'s message as phishing:
- report and block scam email
- Someone is posing as our supplier, can you stop them and report it?
- Mark the fake message as phishing and blacklist the address
- I don't want any more mail from this impostor, and it needs reporting
Warn {tenant} by email about the noise complaints from {day} night:
- noise warning to tenant
- The neighbours have complained about the racket, can you write to him?
- Send a resident a firm email about the late night disturbance
- Tell the occupier to keep it down after the complaints we've had
Ask the referees' secretary for an official for the {team} on {date}:
- request a ref
- We've nobody to officiate the next game, can you email whoever allocates them?
- Write to the appointments person for a match official
- Get an umpire assigned to our fixture
Tell {customer} order {ref} has been dispatched:
- dispatch notice to customer
- Can you let the shop know their goods are on the way?
- Email the buyer confirming we've shipped
- Send word to the client that the order has left the warehouse
Schedule my draft about {topic} to go out {day} morning:
- delay send my draft
- I've written the email but don't want it going yet, can you time it for the morning?
- Queue the saved message to send later
- Have my note about the car park arrive at the start of the week
Decline {tenant}'s request to sublet {flat}, nicely:
- polite no to subletting
- A tenant wants to rent her place to someone else, can you let her down gently?
- Reply refusing permission to sublease
- Write a friendly email saying we can't allow the flat to be let on
Request a minibus from the hire firm for the {team} away trip on {date}:
- minibus hire email
- The team needs getting to an away game, can you contact the rental people?
- Ask the vehicle company for transport for the squad
- Enquire about a bus for our next fixture on the road
What have I got on {day} after {time}?:
- my schedule later that day?
- Can you tell me what's in my diary from late morning on?
- List my remaining appointments for the day
- Am I busy at the end of the week, and with what?
Book {room} for {day} at {time}:
- reserve a room
- Could you grab the small office for me for that slot?
- Put a hold on the meeting space in the calendar
- I need somewhere to meet, make sure nobody else takes the room
Put {staff} down as on holiday for the week of {date}:
- add leave to the calendar
- She's off for a week, can you show that in the diary?
- Block out a colleague's vacation
- Make sure everyone can see they're away those days
Any double bookings for {vet} in {month}?:
- diary clashes?
- Is the vet down to be in two places at once next month?
- Scan the doctor's calendar for overlapping appointments
- I want to catch scheduling conflicts before they happen
Accept {staff}'s invite for {day}:
- RSVP yes
- Can you tell her I'll be at the meeting she sent over?
- Confirm my attendance on the calendar invitation
- Say I'm coming and get it in my diary
Add the {year} bank holidays to {staff}'s calendar:
- public holidays into the diary
- Could you put the year's national days off in his calendar?
- Load the statutory holidays for a colleague
- Mark the bank holiday closures so nothing gets booked on them
When was {pet} last in to see {vet}?:
- pet's last visit?
- How long is it since the vet saw this cat?
- Look back in the diary for the patient's most recent appointment
- I need the date this animal previously came in
Colour all the {team} events in {month} green:
- colour code team fixtures
- Can you make one side's entries stand out in the month's calendar?
- Give all the squad's events the same shade
- I want to spot their games at a glance in the diary
Set up a video call with {supplier} on {day} and add a link:
- online meeting with supplier
- Could you arrange a video chat with them and include the joining details?
- Create a calendar invite with a conferencing link
- We need to talk to the vendor remotely, get a call in the diary
Make {day}'s meeting about {topic} half an hour longer:
- extend the meeting
- We won't get through it all in time, can you push the finish back?
- Lengthen that calendar slot a bit
- Keep the start the same but give us longer for the discussion
Book {pet} in as a new patient on {date}:
- new patient appointment
- We've an animal coming for the first time, can you put it in the diary?
- Schedule an initial consultation for a pet
- Give a newly registered dog a slot with the vet
Change my working hours so that {day} starts at {time}:
- update my work hours
- I'm coming in later one day a week now, can you set my calendar to match?
- Adjust the start time in my availability settings
- Stop my diary showing me as at work early that morning
Rotate page {n} of {pdf}, it's upside down:
- turn a PDF page round
- One sheet was scanned the wrong way up, can you fix it?
- Flip the inverted page in the report
- I want to read the whole survey without standing on my head
Shrink {pdf} to under {n} MB:
- compress the PDF
- The brochure is too big to email, can you make it smaller?
- Reduce the file size to fit the limit
- I need a lighter copy of the product book for uploading
Password protect {pdf} for {staff}:
- lock the PDF
- Could you make it so only someone with the password can open this?
- Encrypt the brochure before it goes to a colleague
- I need a secured copy of the document
What does {pdf} say about {topic}?:
- look up a topic in the rules
- Is there anything in this PDF about rubbish pickup?
- Find the passage in the rulebook covering that subject
- I can't face reading it all, just tell me what the regulations state on this
Add my signature to page {n} of {pdf}:
- sign the PDF
- Can you drop my signature onto the right page?
- Place my signed name in the document
- I need a signed copy without printing and scanning
Fill in the import licence PDF form for {product} from {supplier}:
- complete import permit form
- We're bringing goods in from a supplier, can you do the licence application?
- Enter the product and exporter details in the import PDF
- I need the permission to import paperwork ready to submit
Pull the pictures out of {pdf} from page {n} on:
- extract PDF images
- Can you save the photos from the later pages as separate files?
- Grab the graphics out of the policy document
- I just want the illustrations from the back part, not the text
Add bookmarks to the first {n} sections of {pdf}:
- bookmark PDF sections
- The brochure is hard to get around, can you add jump points for the chapters?
- Build a clickable side outline for the opening headings
- I want readers to skip straight to each part
Crop the margins on {pdf} for {staff}'s tablet:
- trim PDF borders
- There's too much white space for a small screen, can you cut it off?
- Take the blank edges off the brochure pages
- Make the pages fill the display on a colleague's tablet
Read the microchip number off {pet}'s scanned passport for {vet}:
- chip number from the scan
- The vet needs the pet's ID, can you get it off the travel document?
- Find the microchip digits in the scanned animal passport
- What does the scanned paperwork give as the dog's chip code?
Send the {team} their line-up for {date} from the selection sheet:
- email the team sheet
- Can you tell the squad who's been picked for the next game?
- Circulate the selected players from the spreadsheet
- The juniors need to know who is playing, send out the side
Email happy birthday to the {team} players born in {month}, dates are on the register:
- birthday emails for this month's players
- Who in the squad has a birthday coming? Send them our best wishes
- Use the birth dates on the members list to mail greetings
- I'd like each player celebrating this month to get a note from the club
Tell every stockist in the sales sheet who bought {product} that batch {ref} is recalled:
- recall notice to buyers
- We've a faulty batch, can you warn all the shops that took that product?
- Find affected customers in the sales records and email them the withdrawal
- Every retailer who had these goods needs to know to pull them
'A place has come up in the {team} for {month}: offer it to the next name on the waiting list':
- offer the vacancy to next in line
- Someone has left the juniors, can you invite whoever's top of the queue?
- Check the waitlist and email the first family about the space
- Fill the free squad spot from the people waiting
Email {staff} just the {status} rows from the projects workbook:
- send only the open items
- Can you filter the project list to what's unfinished and mail it to him?
- Forward a colleague an extract of the live jobs
- He only needs the outstanding lines, not the entire spreadsheet
Put {customer}'s emailed order for {product} into the order book:
- log an emailed order
- A customer has mailed in what they want, can you add it to the orders sheet?
- Copy the purchase details from the message to our sales log
- Make sure the shop's order in my inbox gets recorded
Tabulate the bids emailed for the {block} roof in {month} and pick out the cheapest:
- compare emailed quotes
- The roofers have sent their prices, can you lay them out and say who's lowest?
- Build a table of tenders from my inbox with the best price marked
- I need to see which contractor's offer costs least
Make address labels for everyone at {block} from the residents sheet, {n} spare:
- residents' mailing labels
- We're posting to the whole block, can you do the envelope stickers plus some extras?
- Merge the tenant list onto label sheets
- I need printable name and address stickers for each flat
Raise an invoice to {sponsor} for {quarter} pitchside advertising from the rate card:
- bill an advertiser
- Can you invoice the firm for their board by the pitch at our standard prices?
- Produce the quarter's advertising bill using the price list
- We need to charge the sponsor for their ground signage
Do a treatment estimate for {pet}'s {op} using the fee list:
- quote for a pet's op
- The owner wants to know what the surgery will cost, can you price it up?
- Prepare an itemised estimate from our charges sheet
- Put expected vet fees for the procedure in a document for the client
Name badges for the {event} helpers on the {year} volunteers sheet:
- volunteer name tags
- Could you make a badge for everyone helping at the event?
- Turn the helpers list into printable ID cards
- I want each marshal to have their name to wear on the day
Copy the table on page {n} of {doc} into a new spreadsheet:
- Word table to Excel
- Can you lift that grid out of the manual and give it its own workbook?
- Make a fresh sheet from the document's table
- I need those rows from the handbook somewhere I can sort and add them up
Write lettings particulars for {flat}, {block} from the property database sheet:
- rental listing for a flat
- We've a vacancy to advertise, can you write it up from our property records?
- Draft the to-let description using the spreadsheet details
- I need a details sheet to give prospective tenants
Enter the handwritten meter readings for {block}, {month}, in the utilities workbook:
- type up meter readings
- The caretaker wrote the meters down on paper, can you get them in the spreadsheet?
- Transfer the scribbled gas and electric numbers to the usage log
- Bring the block's utilities sheet up to date from the handwritten page
Tally the scanned ballot papers from the {year} {team} captain vote in a spreadsheet:
- count scanned votes
- Who won the captaincy? The voting slips are scanned, add them up in a sheet
- Make a results table from the ballot images
- I need totals per candidate from the paper election
Publish the {quarter} trade price list for {customer} from Excel as a PDF:
- price list to PDF
- Could you turn the wholesale prices spreadsheet into something I can send the customer?
- Export this quarter's trade rates as a fixed document
- The stockist needs a tidy read-only copy of our prices
Compare the signed scan of the {supplier} contract with our {year} Word draft and note the changes:
- signed contract vs our draft
- Did they alter anything before signing? Check the scan against what we wrote
- List the differences between the returned agreement and the original
- I want to be sure the executed copy matches our wording
Split the {month} payslips PDF for the {block} staff and send each their own:
- split and email payslips
- All the wage slips are in one file, can you get each person theirs?
- Break the payroll PDF up by employee and mail them individually
- Everyone should receive only their own pay statement
Search the scans in {folder} for any mention of {trade} and copy the hits to a new folder:
- find scans naming a supplier and copy them
- Can you go through the scanned paperwork and collect whatever mentions this firm?
- Text search the scanned accounts and put copies of the matches together
- I want a folder of every scanned document about that company
Send tomorrow's clients of {vet} a confirmation of their appointment, from {time} on:
- confirm tomorrow's appointments
- Can you email the owners booked with the vet to remind them of their times?
- Message everyone on the doctor's next day list
- To cut no-shows, send each client in the diary their slot details
Tell the {block} residents when the {month} fire alarm test is, it's in the calendar:
- alarm test notice to residents
- Can you check when the fire bells are being tested and let the block know?
- Email tenants the alarm check time from the diary
- People in the building should be warned before the sirens are tried
Turn {staff}'s email about {topic} into a meeting with everyone on the thread:
- meeting from an email
- This chain needs a proper chat, can you invite everybody on it?
- Create a calendar event from the message with the same recipients
- Get all the people copied in together to discuss it
Count how often {room} was used in {quarter} and put the utilisation in a sheet:
- room usage stats
- How much did we actually use that office last quarter? Put it in a spreadsheet
- Tally the room's calendar bookings into a table
- I need figures showing whether the space is busy or standing empty
Schedule {month} appraisals for everyone under {staff} on the staff list:
- book the team's reviews
- Can you put a performance chat in the diary for each of her reports?
- Use the employee list to set up appraisal slots for one manager
- Everyone in that team needs an annual review invite
Write an agenda on {topic} and attach it to {day}'s meeting:
- agenda onto the invite
- Could you draft the discussion points and add them to the calendar entry?
- Prepare a running order and attach it to the event
- Attendees should find a list of topics in the meeting invitation
Find the newest floor plan of {block} on the drive and send it to {trade}:
- email the latest floor plan
- The contractor needs the building layout, can you dig out the current one and send it?
- Locate the most recent drawing and forward it to the roofers
- Make sure the builder has our up to date plans
Make a spreadsheet index of the files in {folder} for {year}, with sizes and dates:
- file listing in Excel
- Can you catalogue what's in that folder, with how big and how old each thing is?
- Build an inventory sheet of the year's documents on the drive
- I want a table showing everything stored there with size and last modified
Assemble the {month} newsletter from what the {team} parents emailed in and make it a PDF:
- newsletter PDF from emailed pieces
- The families have sent their bits in, can you put this month's issue together?
- Compile inbox contributions into the club bulletin
- I need a finished news sheet, as a PDF, from the parents' stories
'Claim from {supplier} for the breakages on shipment {ref}: value them from the damage log, write the claim, send it':
- damaged goods claim to supplier
- Some of the delivery arrived smashed, can you cost it and write to them for the money?
- Total the losses from the breakage sheet, draft a claim and email it
- We want compensating by the vendor for the broken stock
Write an accident report for the {team} injury on {date} from the witness notes folder and send it to the league:
- injury report to the league
- A child got hurt at a game, can you write it up from the statements and submit it?
- Compile witness accounts into an incident report and email it off
- The governing body needs a formal record of the accident
Record the vaccine fridge temperature for {day}, {temp} degrees:
- log fridge temp
- I've just checked the vaccine cooler, can you note the reading?
- Add the day's thermometer figure to the cold storage sheet
- Keep the medicine fridge record current for inspection
Draft an inventory of furnishings for {flat} at {block}, room by room:
- flat contents list
- A tenant is moving in, can you list the furniture in each room?
- Prepare a check-in schedule of fixtures and fittings
- We need a record of what comes with the furnished let
Ask {bank} by email to open a letter of credit for {supplier}:
- LC request to the bank
- Can you write to the bank to set up a documentary credit for our supplier?
- Email asking for a letter of credit in the exporter's favour
- The overseas vendor wants payment guaranteed, get the bank to issue the credit

# Model-written, to the curator's instruction, from each request and its plan alone.
In timesheets_march.xlsx add up the billable hours for each fee earner and put the totals on a new sheet called Summary:
- Total chargeable time per lawyer on a separate tab
- How much can we bill for each person this month? Put it on its own page in the time records
- I'd like an overview tab in the hours workbook with one line per solicitor
- Roll up the time entries by staff member
Scale the lamb tagine recipe in recipes.xlsx from 10 portions to 140:
- Size this recipe up for a bigger crowd
- We've got a large function coming, can you work out how much of each ingredient the dish needs?
- Multiply the quantities in the recipe sheet to match the covers
- I want the amounts for the stew redone for a different number of servings
donors_2024.xlsx has people in it twice. Remove the duplicates by email address, keeping the newest row:
- Dedupe the supporter list
- Some givers show up more than once with the same email, could you leave only their latest entry?
- I need one line per donor in the spreadsheet, the most recent
- Clear the repeats from our contacts sheet so nobody gets the appeal double
Colour red every row in applications_register.xlsx that is still undecided more than 8 weeks after its validation date:
- Highlight overdue planning cases
- Which applications have run past the time limit with no decision? Make them stand out on the tracker
- I want the register to show at a glance what we're late determining
- Shade the lines still pending too long after being validated
Replace "Harlow Freight Ltd" with "Harlow Logistics Ltd" everywhere in supply_agreement.docx, headers included:
- Swap the company name throughout the contract
- The client has rebranded, can you update what they're called all through the agreement, top of the pages too?
- Find and replace a party's name in the Word file
- No trace of the old business name should be left in the document or its headers
add a table of contents at the front of local_plan_draft.docx and number the pages:
- Contents page and page numbers, please
- The draft plan is hard to get around, could you list the sections at the start and number each page?
- Paginate the policy document and build an index from its headings
- I'd like the report to open with a list of chapters and the pages they're on
Forward the latest email from Greenacre Produce to marco@saltandsage.example with a note saying please check the prices:
- Pass the veg supplier's last message on for a price check
- The greengrocer just wrote, can you send it to my colleague and ask if the costs look right?
- Fwd newest vendor mail with a short cover note
- I want someone to look over what the supplier is charging, so share their most recent email
Which client emails from the last 14 days have I not replied to? List them oldest first:
- Show unanswered client mail
- Have I left anyone hanging lately? Start with whoever's waited longest
- I need a list of customers I still owe a response
- Go through my recent inbox for messages I never got back to, earliest at the top
Move the Fairweather wedding tasting from Tuesday 2pm to Thursday 4pm, same length:
- Reschedule the tasting
- The couple can't make their menu trial, could you shift it to later in the week and keep it just as long?
- Push the client's appointment to another slot in the diary
- That food sampling session needs to be on a different day and time
Set up the trustees' meeting on the first Monday of every month, 6 to 7.30pm in the Garden Room, until December:
- Add a recurring monthly board meeting
- The trustees get together at the same point each month, can you put them all in the diary with the room?
- I want the committee's regular evening slot showing for the rest of the year
- Book a repeating calendar entry for the charity's governing body
Merge exhibit_A.pdf, exhibit_B.pdf and exhibit_C.pdf in that order into Marsh_bundle.pdf:
- Join the exhibits into one PDF
- Could you stitch these bits of evidence together for the hearing, in the sequence I give?
- Assemble the court bundle from these files
- I need the case documents back to back in a single attachment
decision_notice_1987_0412.pdf is just a scan, run OCR on it so I can search the text:
- Make this scan searchable
- I can't find words in the old decision letter because it's only a picture, can you sort that out?
- Add a text layer to the archived PDF
- I'd like to be able to select and copy the wording in this scanned notice
Rename all the photos in SiteVisits/Mill_Lane to 24-0317_01.jpg, 24-0317_02.jpg and so on in date order:
- Batch rename the site pictures
- The snaps from my visit still have camera names, could you label them with the case reference in the order taken?
- Number the images in that folder chronologically
- I want the inspection shots to have tidy filenames with the application number and a counter
? Read the supplier invoices in Scans/Invoices_April and add supplier, date, invoice number and total to purchase_ledger.xlsx
: - Enter the scanned bills in the books
  - There's a stack of vendor invoices scanned in, can you type up who from, when, the reference and how much?
  - I want a line in the spending sheet for each bill in the folder
  - Bring the payables spreadsheet up to date from this month's supplier PDFs
? For everyone in donations_may.xlsx who gave £100 or more, make a thank-you letter from thanks_template.docx with their name and amount
: - Mail merge thank-yous for the bigger donors
  - Could you do our standard thanks for everybody who gave over the threshold, mentioning their gift?
  - I need a personalised acknowledgement for each generous supporter on the giving sheet
  - Pick out the large contributions and run off letters of appreciation from the template
? Look in aged_debt.xlsx for invoices more than 30 days overdue and email each client a polite reminder with the invoice number and balance
: - Chase the unpaid bills
  - Can you send a friendly nudge to clients who are well behind, saying which bill and how much is left?
  - Each late payer on the debtors sheet should get a courteous message
  - Do the credit control emails from the list of who owes us
? Pull every deadline out of the court order Pryce_v_Alden_order.pdf and put each one in my calendar with a reminder 7 days before
: - Diarise the court's directions
  - I can't afford to miss anything the judge ordered, could you put each due date in my calendar with advance warning?
  - Key dates from this PDF into the diary, with alerts
  - I want an entry and an early heads-up for every time limit in the order
? Make a kitchen run sheet in Word from next week's events in the calendar, by day, with venue, serving time and guest numbers
: - Draw up the chefs' schedule for the coming week
  - Can you give the kitchen a day by day page of our bookings, with where, when we serve and how many?
  - Upcoming functions from the diary into a Word doc
  - I need a printable rundown of catering jobs with locations, service times and headcounts
Save all attachments from j.whitcombe@ashbylaw.example this month into Matters/2291_Doyle/Correspondence:
- File this sender's attachments to the case folder
- Could you download everything the other solicitor has sent lately and put it with the client's correspondence?
- I want the documents they emailed all stored on the matter
- Grab the files from one contact's recent messages and save them to the drive
Put today's date on quote_Brennan.docx, turn it into a PDF and email it to clare.brennan@post.example:
- Redate the quote and send it as a PDF
- The estimate's ready, can you bring the date up to today and mail the customer a PDF copy?
- Date, export and send the quotation
- The client should get our price proposal freshly dated in a format she can't edit
? Go through the planning inbox for comments on 24/0883 and log name, address, date and whether they object or support in representations.xlsx
: - Log the public comments on this application
  - Neighbours have been writing in about the scheme, can you record who, where they live, when, and for or against?
  - I need a spreadsheet of the objections and letters of support we've had by email
  - Update the consultation responses tracker from the mailbox
Take the shifts in volunteer_rota_june.xlsx and create a calendar event for each, inviting the volunteer:
- Turn the rota into calendar invites
- Could you put everyone's slots in the diary and invite them so they know when they're on?
- Each helper should get an invitation for their duty on the schedule sheet
- Import the volunteer roster as events with the person added
Find three one-hour slots next week when both Helen Marr and I are free and email them to Mr Castellano as options:
- Send the client some times that suit us both
- Can you see when my colleague and I each have a gap and offer him a few choices?
- Compare our diaries and mail out meeting options
- He needs to pick an appointment, so write to him with our shared availability
From trustee_minutes_12Feb.docx pick out the action points and email each person their own actions with due dates:
- Send out the to-dos from the board minutes
- Could you go through the meeting notes and tell everybody what they agreed to do and by when?
- Each trustee should get a message with only their tasks and deadlines
- Follow up the last meeting by mailing people their assigned jobs
Check bank_statement_jan.pdf against income_log.xlsx and list any payments in that appear in one but not the other:
- Reconcile the bank with our income sheet
- Does the money that came in agree with what we recorded? Show me whatever's missing on either side
- I need a list of unmatched receipts between the statement and the books
- Cross-check deposits with the takings spreadsheet for discrepancies
List every file in Matters/1877_Sorrel/Disclosure with its name, type and date in a new spreadsheet disclosure_index.xlsx:
- Index the disclosure folder
- Could you make a spreadsheet of what documents we hold on this case, with what kind they are and when they're from?
- Folder contents into a new workbook
- I need an inventory of the evidence files showing title, format and date
? Anything in dry_store_stock.xlsx below its par level, put on a purchase order using po_template.docx and email it to orders@millbrook.example
: - Reorder the low dry goods
  - Can you see what the pantry's short of, put it on our order form and send it to the wholesaler?
  - Raise and mail a PO for stock under minimum
  - The storeroom needs topping up, so get the supplier an order for the shortfall on the inventory
? Chart budget against actual spend from youth_project_budget.xlsx and drop it into the Finance section of funder_report.docx
: - Add a planned versus spent graph to the grant report
  - The funder wants to see how our costs compare with the plan, can you plot that and put it in the write-up?
  - The money section of the report needs a chart from the project spreadsheet
  - Graph forecast and real expenditure and paste it into the Word doc
Read each scan in Scans/Post_Today, find the matter number on it, and move it to that matter's folder under Matters:
- File the scanned post by case
- Could you look at each letter that came in, see which client it belongs to and put it in their folder?
- Sort incoming scans using the reference on them
- I want the day's mail PDFs to end up with the right matters
? 'Work out my mileage claim for March: get the site visits from my calendar and enter them in mileage_claim.xlsx at 45p a mile'
: - Do my travel expenses from the diary
  - How much am I owed for driving to sites last month? Fill in the claim sheet at the usual rate
  - Calendar trips into the mileage form, with the total
  - I need to get reimbursed for car journeys, so list my visits and cost the distance
? New client Beatrix Olander, matter 2417, conveyancing. Create her matter folder, fill in engagement_letter.docx and book a first meeting on 6 May at 10
: - Onboard a new client
  - We've just been instructed, can you open a file, prepare the terms letter and put an initial appointment in the diary?
  - Case folder, client care letter and intro meeting, please
  - 'I want everything set up for a new matter: somewhere on the drive, our standard letter completed and a first consultation booked'
Cancel Wednesday's design review panel and email all the attendees that it's off because the chair is ill:
- Call off the meeting and tell everyone
- The panel can't go ahead, could you take it out of the diary and let the people coming know why?
- Scrap the review session, notify invitees
- Nobody should turn up for this one, so remove the event and send round the reason
Make buffet cards in Word for the dishes on the Rotary lunch menu, each showing its allergens from allergen_matrix.xlsx:
- Allergy labels for the buffet
- Guests need to know what's in the food, can you do a little sign for each dish from our allergy chart?
- I need printable table cards for the menu showing what each item contains
- Look up the allergens for this function's food and make display tags in Word
Read flood_risk_assessment_Weir_St.pdf and write me a one page summary in Word with the main findings and recommendations:
- Summarise this report on a page
- I haven't time for the whole flood study, could you put the key points and advice in a short document?
- I need a brief in Word on what the consultant found and suggests
- Boil the technical PDF down to its conclusions and next steps
Zip up Finance/2023-24/Receipts and email it to the auditor, n.baptiste@ledgerwise.example:
- Send the auditor the receipts, zipped
- The accountant wants the year's proofs of purchase, can you pack the folder up and mail it?
- Compress the expenses paperwork and email it off
- Whoever's checking our books needs that whole directory as one attachment
? 'Produce the weekly list: take applications validated 3-7 March from applications_register.xlsx, lay them out by ward in weekly_list.docx and save as PDF'
: - Do this week's list of new applications as a PDF
  - Could you pull the cases that were just made valid, group them by area and get it ready to publish?
  - Councillors need the regular bulletin of planning submissions, ward by ward, in PDF
  - Filter the register to the latest week, fill in the usual document and export it
? Go through the emails about the Okafor wedding and add each guest's dietary requirements to okafor_guests.xlsx next to their name
: - Update the guest list with special diets from my inbox
  - People have been writing about what they can't eat at the reception, can you note it beside each of them?
  - I want the attendee sheet to show who's vegan, allergic and so on, going by the emails
  - Collect the food restrictions from the wedding messages into the spreadsheet
Compare lease_v3.docx with lease_v4.docx and email Fiona a list of what the other side changed:
- Diff the lease drafts and send the changes on
- Their solicitors have returned the contract, can you see what they altered and tell my colleague?
- She needs an email setting out how the new version differs from the last
- Spot the amendments between these Word files and mail a rundown
? Black out the signatures, phone numbers and email addresses in application_form_24-0951.pdf and put the redacted copy in Public_Register
: - Redact the form for publication
  - This application is going online, could you hide the personal details and save it in the public folder?
  - I need a copy with signatures and contact info covered, filed on the open register
  - Mask the applicant's private bits in the PDF and put it where the public can see it
Check who in volunteers.xlsx has no DBS certificate in the Safeguarding/Certificates folder and email the names to Moira:
- Report the volunteers missing a background check
- Can you compare our helpers list with the certificates on file and tell my colleague who hasn't got one?
- The safeguarding lead needs an email of everyone with no clearance saved
- Find the gaps in our criminal record check paperwork against the roster and send the names on
Archive the {thing} from {month} into {dest}:
- file away old delivery slips
- Last month's goods-in paperwork is cluttering things, can you move it to the archive?
- Put the month's delivery dockets in long-term storage
- I want finished drop-off notes kept but out of the working folder
What are the {n} biggest files in {folder}?:
- biggest files here?
- The team drive is nearly full, what's hogging the room?
- Rank the top few documents in the folder by size
- Show me the bulkiest items so I can decide what to bin
Back up {folder} to the external drive, label the copy {month}:
- backup to the portable disk
- Could you take a safety copy of the project folder and name it for the month?
- Duplicate the shared work onto the plug-in drive with a label
- I want a spare set of our files off the server in case anything goes wrong
Clear out temp and lock files older than {n} weeks from {folder}:
- purge old temp and lock files
- The folder is full of leftover junk from open documents, can you bin the stale ones?
- Delete temporary clutter that's been sitting for weeks
- I'd like the shared drive free of those old tilde and scratch files
put a desktop shortcut to {book} on {person}'s profile:
- spreadsheet shortcut on a colleague's desktop
- She keeps losing the workbook, could you give her an icon for it?
- Make the equipment list open straight from their home screen
- Set up a quick link to the file for when they log in
How much disk space does the {year} material in {folder} take up?:
- size of that year's files?
- Could you tell me how much room the old personnel stuff is using?
- Add up the storage for one year's documents in the folder
- What space would we get back by archiving those records?
Remove empty subfolders in {folder} left over from {year}:
- prune empty folders
- There are lots of old folders with nothing inside, can you clear them?
- Delete leftover directories holding no files
- I want only folders with contents left in the project area
Copy the blank {form} form into {person}'s folder:
- review template to a colleague's folder
- Could you give him a fresh copy of the performance form?
- Drop an unfilled appraisal sheet in the employee's directory
- They need their own empty review form to complete
Give {person} edit access to {folder}:
- grant write permission
- He can't save anything in the team folder, can you sort that?
- Let a colleague change files on the shared drive
- Make someone an editor of that directory
Flatten the {year} subfolders of {folder} into a single level:
- un-nest the folders
- There are too many layers to click through, can you bring all the files to the top?
- Collapse that year's subdirectories into one
- I want everything together with no folders inside folders
Freeze the top row and first {n} columns of {book}:
- freeze panes
- Can you stop the headings and names vanishing when I scroll?
- Pin the header and left-hand columns of the training sheet
- I want the labels always in view on this spreadsheet
Sort {book} by {col}, descending:
- sort newest first
- Can you reorder the enquiry list so the latest are at the top?
- Arrange the rows in reverse chronological order
- I want to see recent queries before old ones in the sheet
Add a dropdown of {opts} to the status column in {book}:
- status pick list
- Could you give that column fixed choices so people stop typing their own?
- Add a selection menu to the reservations sheet
- I want to choose each entry's state from set options
Split the full name column in the {tab} tab of {book} into first and last:
- separate first names and surnames
- The imported list has whole names in one cell, can you break them up?
- Give forename and family name their own columns
- I need surnames on their own for sorting and mail merges
Set {book} to print landscape on {paper}, one page wide:
- landscape, fit to width
- The sheet runs off the edge when printed, can you fix the setup?
- Get all the columns across a single sideways page
- I need a readable paper copy of the enquiry list with nothing cut off
Lock the formula cells in {book} so {person} can't overwrite them:
- protect the formulas
- People keep typing over the sums, can you stop that?
- Make the calculated cells read-only in the reservations sheet
- I want a colleague to enter data without breaking the calculations
How many days of annual leave has {person} got left as of {date}? See leave.xlsx:
- holiday balance?
- Can you check how much time off he still has to take?
- Subtract days used from the allowance in the leave tracker
- Before I approve a break I need their remaining entitlement
Share out {amount} of tips from the {event} by hours worked:
- split tips by hours
- What does each person get from the night's gratuities, going by how long they worked?
- Divide the tip pot pro rata across the event staff
- I need fair shares of the tronc based on shift lengths
Calculate the Gift Aid we can reclaim on the {project} gifts for {month}:
- Gift Aid total for the month
- How much tax can we get back on those donations?
- Work out the top-up due on eligible gifts to the project
- I need the amount for our charity tax reclaim
Record a {amount} petty cash payment to {person} in the cash book:
- log a petty cash payout
- I've just paid someone out of the tin, can you write it in?
- Enter a cash expense in the ledger
- Keep the float record right by adding this payment
Convert the euro amounts in {book} to pounds at {rate}:
- euros to sterling
- Some prices in the sheet are in foreign money, can you change them at this rate?
- Apply the exchange rate to the amounts column
- I want all the values shown in pounds
Export the {month} tab of {book} as CSV:
- one tab to CSV
- Could you save that month's training sheet as a comma separated file?
- I need a plain data export of this worksheet for uploading
- Pull a single sheet out of the workbook in CSV format
Work out the planning fee for {n} dwellings at {site} in the fee calculator:
- planning application fee?
- What should the applicant pay for a scheme with this many homes?
- Run the housing site through our fees spreadsheet
- I need the charge due on a residential development
Pivot housing completions for {year} by {dim}:
- completions by bedroom count
- How many homes of each size were finished that year?
- Summary table of new builds by number of beds
- I want to see the mix of house sizes delivered
What was our profit margin on the {event}, with and without {cost}?:
- event margin, including and excluding hire
- How much did we make on that function, and what if you leave out the rented kit?
- Compare the job's profitability with rental costs in and out
- I want to know how far equipment hire ate into our profit on the night
Tidy the postcodes in {book} to capitals with one space, from row {n} down:
- clean up postcodes
- The postal codes are typed all anyhow, can you make them consistent?
- Uppercase the postcode column and fix the spacing
- I want every address code in the standard format
Divide the {client} estate equally between {n} beneficiaries in the estate accounts:
- equal inheritance shares
- What does each heir get if we split what's left evenly?
- Work out the distribution in the probate spreadsheet
- The deceased's accounts need to show the same share for each beneficiary
Any fridge readings over {n} degrees in the {month} temperature log?:
- fridge too warm at any point?
- Can you look through the month's chiller checks for anything above the limit?
- List out-of-range entries in the temperature sheet
- Before inspection I need to know if cold storage went over the safe level
Swap rows and columns on the {year} sheet of {book}:
- transpose the sheet
- This table is the wrong way round, can you flip it?
- Make the headings run down the side instead of across
- Turn that year's tab on its side
How many tickets at {price} do we need to sell to break even on the {project} concert?:
- break-even ticket sales
- How many people have to come before the fundraiser covers its costs?
- Divide the event expenses by the seat price
- I need the minimum audience so we don't lose money
Proofread {doc} for spelling and grammer, {person} wrote it in a hurry:
- proof the tender
- A colleague rushed this, could you check it for typos and bad English?
- Correct spelling and grammar in the bid document
- I want the submission free of mistakes before it goes
Put a {mark} watermark across {doc}:
- watermark as a copy
- Can you make it clear on each page that this isn't the original?
- Put faint diagonal lettering behind the text
- Stamp the Word document as a duplicate
Change the body font of {doc} to {font}:
- change main text font
- Could you put the manual's paragraphs in a different typeface and size?
- Restyle the ordinary text, leaving headings alone
- I want the staff guide's body lettering to match our house style
Draft a power of attorney for Mr {client} appointing {person}:
- POA draft
- A client wants someone to handle his affairs, can you prepare the document?
- Draw up a deed naming an attorney
- We need paperwork authorising a person to act on the client's behalf
Write a reference for {person}, who helped at the {project}:
- volunteer reference
- One of our helpers is applying for a job, can you write something vouching for her?
- Draft a letter of recommendation for a former helper
- I need a testimonial about their work on our project
Turn the endnotes in chapter {n} of {doc} into footnotes:
- endnotes to footnotes
- Can you move that chapter's notes to the bottom of each page?
- Convert the references at the back into foot-of-page ones
- Readers shouldn't have to flip to the end to see the notes in this section
Draft a site notice for {ref} at {site}:
- planning site notice
- Could you write the sign that goes on the lamp post for this application?
- Prepare the public notice to display at the property
- Passers-by need to be told about the proposal, draft the poster wording
Write a risk assessment for {hazard} at the {event}:
- gas equipment risk assessment
- We're cooking on open flames at a party, can you do the safety paperwork?
- Set out hazards and controls for the burners at the function
- The venue wants to see how we'll use our stoves safely
Draft an agenda for the {day} team meeting with {topic} as the main item:
- team meeting agenda
- Can you put together what we'll cover at the catch-up, leading with the big issue?
- Write a list of discussion items for the staff meeting
- I need a running order built around one main topic
Strip the author details and comments from {doc} before {person} publishes it:
- scrub metadata and comments
- This is going public, can you remove who wrote it and the margin notes?
- Clear hidden personal info and reviewer remarks from the document
- I need a clean copy of the bid that gives nothing internal away
Make a certificate for {person} marking {n} years of service:
- long service certificate
- A colleague has a work anniversary, could you make something to present?
- Design an award recognising their years with us
- We want a framed thank-you for a loyal member of staff
Add a {kind} clause to the {client} contract:
- insert arbitration clause
- Can you add wording so disputes go to an arbitrator rather than court?
- Put a dispute resolution term in the client's agreement
- The contract needs to say disagreements get settled by arbitration
Draft reasons for refusal for {site} on grounds of {ground}:
- refusal wording, loss of privacy
- We're turning the application down as it looks into next door, can you write why?
- Set out the planning grounds for rejecting the scheme
- I need the decision text explaining the harm to neighbours' privacy
Design an A5 flyer for the {project} open day on {date}:
- open day leaflet
- Could you make a small handout to advertise our event?
- Lay out a half-page promo for the project
- We need something to put through doors to bring people along
Build a glossary of the abbreviations in {doc} and put it after section {n}:
- add an acronym list
- The manual is full of initials nobody knows, can you add a page explaining them?
- Collect the shortened terms and define them in a new section
- New readers need a key to the abbreviations in the document
Write the case for support for our bid to the {funder} for the {project}:
- funding case for support
- Can you write the part of the grant application that says why we deserve the money?
- Draft the argument to the funder for backing our project
- I need persuasive text on the need and impact for a trust bid
Email {person} that I'll be {mins} minutes late:
- running late email
- I'm held up, could you let her know?
- Send a colleague a quick apology that I'm delayed
- Message them not to expect me on time
Summarise the thread with {person} about {topic}:
- recap the email chain
- Where did he and I get to on the building work?
- Give me the key points from that conversation
- I can't reread all those messages, what was agreed?
Create a rule sending mail from {supplier} to the {box} folder:
- mail filter for a supplier
- Can you make their emails go into a folder automatically?
- Auto-file incoming messages from this sender
- I want that vendor's mail to skip my inbox and land in the right place
Tell all staff the office is shut on {date} because of {why}:
- office closure email
- Can you let everybody know we won't be open that day, and why?
- Announce to the whole team that the building is closed
- Make sure no staff turn up when we're shut
Write to {supplier} complaining that {day}'s delivery was damaged:
- damaged delivery complaint
- The goods turned up in a state, can you tell the supplier we're not happy?
- Email the vendor about the spoiled order
- I want it on record with them that the shipment arrived broken
Politely turn down the {client} enquiry, we're fully booked on {date}:
- decline enquiry, no availability
- We can't fit them in that day, could you say so nicely?
- Send regrets to the customer as the date is taken
- Reply kindly that we've no room for their booking
Ask the {funder} whether the {project} would be eligible:
- eligibility query to funder
- Could you check with the trust whether our project is something they'd fund?
- Email the grant maker to see if we qualify
- Before we apply, find out from them if we meet the criteria
Flag everything from {person} that mentions {topic}:
- flag a sender's mail on a topic
- Can you mark all his messages about the insurance?
- Star a colleague's emails that refer to this subject
- I want their notes on the renewal highlighted for follow-up
Empty my {box} mail folder of anything older than {n} months:
- delete old drafts
- I've loads of half-written emails from ages ago, can you bin them?
- Purge stale unsent messages
- Leave only recent items in my drafts
Introduce {person} to Mrs {client} by email:
- intro email
- These two ought to know each other, could you connect them?
- Write a note putting a colleague in touch with a client
- Send both a message explaining who the other is
Schedule a happy birthday message to {person} for {date}:
- timed birthday email
- I'll forget on the day, can you set up greetings to go to him automatically?
- Queue best wishes for a colleague's birthday
- Have a many happy returns note arrive on the right morning
Ask counsel's clerk for a fee estimate for a {n} day hearing in {client}:
- barrister's fee quote
- Could you ask chambers what they'd charge for the trial?
- Email the clerk for likely brief and refresher costs
- The client needs to know what counsel will cost for the hearing, request a figure
What have I got on {day} after {time}?:
- rest of that day's diary?
- Can you tell me what I'm booked for from late morning on?
- List my appointments after a given time
- Is the end of my week busy, and with what?
Block {n} hours of focus time on {day}:
- reserve focus time
- I need to get my head down, can you keep that day clear of meetings?
- Put a do-not-disturb stretch in my calendar
- Show me as busy so I can do some solid work
Mark {person} as on holiday the week of {date}:
- leave in the calendar
- He's away for a week, can you put that in the diary?
- Block out a colleague's time off
- Everyone should be able to see they're on vacation then
Any double bookings in {person}'s diary in {month}?:
- calendar clashes?
- Is she meant to be in two places at once any time that month?
- Check a colleague's schedule for overlaps
- Find conflicting appointments so we can move them early
Decline the invitation about {topic} on {day}:
- RSVP no
- I can't make that meeting, could you turn it down?
- Reject the calendar request
- Let the organiser know I won't be attending
Share my calendar with {person}, {level}:
- give edit rights to my diary
- Can you let him see and change my appointments?
- Delegate my calendar to a colleague
- I want someone else able to manage my schedule
Colour all my {kind} appointments {colour}:
- colour code private events
- Could you make my non-work things look different in the diary?
- Give personal calendar entries their own shade
- I want to tell home from work at a glance in my schedule
Add a video link to my {time} with {person}:
- make the meeting online
- We're doing it remotely now, can you put joining details on the invite?
- Attach a conferencing link to my existing appointment
- My colleague needs a way to dial in to our catch-up
When did I last see Mr {client} before {date}?:
- last meeting with a client?
- How long is it since he and I met?
- Search back through my diary for our previous appointment
- I need the date of my most recent visit with this person
Rotate page {n} of {pdf} the right way up:
- fix a sideways PDF page
- One page of the brochure is the wrong way round, can you turn it?
- Correct the orientation of a single sheet
- I want every page in the document to read upright
Shrink {pdf} to under {n} MB:
- compress the PDF
- The policy is too large to attach, can you slim it down?
- Get the file size below the limit
- I need a lighter copy of this document for uploading
Password protect {pdf} for {person}:
- encrypt the PDF
- Can you lock the plan so it needs a password to open?
- Secure this document before I pass it to a colleague
- Only the person I give the code to should be able to view it
What scale is printed on the {drawing} for {site}?:
- drawing scale?
- Can you look at the plan and tell me what ratio it's drawn at?
- Read the scale from the title block
- I need to measure off the architect's sheet, what scale does it state?
Fill in the PDF temporary event notice for the {event} on {date}:
- complete the TEN form
- We're serving drinks at a party, can you fill out the council's one-off licence form?
- Enter the function details in the temporary licence PDF
- I need the event notice ready to submit to licensing
Add my signature image to page {n} of {pdf}:
- sign the PDF
- Could you paste my scanned signature on the right page?
- Insert the picture of my autograph in the policy
- I want this signed without having to print it
Crop {mm} mm off the margins of {pdf}:
- trim PDF edges
- There's too much border round the plan, can you shave some off?
- Cut a strip from each side of the pages
- I want less white space around the drawing
Lay out {pdf} as a folded {size} booklet:
- PDF to booklet
- Can you arrange the pages so they fold into a little book?
- Impose the brochure for fold and staple printing
- I need a pocket-size pamphlet version with pages in the right order
Is the {id} scanned for Ms {client} still in date?:
- has the client's ID expired?
- Could you look at the copy of her licence and see if it's still valid?
- Check the expiry on the scanned photocard
- I need to know we hold current identification for this person
Convert {pdf} to greyscale at {dpi} dpi:
- PDF to black and white
- Can you take the colour out of this document at print resolution?
- Make a monochrome version at a set quality
- I want a grey copy of the policy to save on colour ink
Make address labels for the {group} in contacts.xlsx, {per} to a sheet:
- mailing labels from contacts
- We're posting to the local councils, can you do the envelope stickers?
- Merge one group from the address book onto label sheets
- I need printable name and address stickers for the clerks
Prepare a completion statement for {client} from the client ledger, completing {date}:
- completion statement from the ledger
- The sale is about to go through, can you set out the money in and out for the client?
- Draw up the final conveyancing account with the balance due
- The buyer needs to see what's owed on moving day, use their account records
Name badges please for the {month} {what}, from the sign-up sheet:
- attendee name tags
- Could you make a badge for everybody who's registered for the annual meeting?
- Turn the RSVP list into printable name cards
- I want each guest to have their name to wear on arrival
Write neighbour notification letters for {ref} to the addresses listed for {site}:
- neighbour consultation letters
- Can you write to the surrounding houses about this planning application?
- Mail merge the proposal notice to adjoining addresses
- People living nearby each need a letter inviting comments on the scheme
Make a van loading checklist for the {event} from the equipment sheet, van {n}:
- van packing list
- What has to go on the vehicle for the event? Make a tick sheet from the kit list
- Turn the equipment spreadsheet into a load-out checklist
- I don't want the crew leaving anything behind for the function
Update the {season} price brochure with the {range} prices from the rate card:
- refresh brochure prices
- The leaflet has old prices for the nibbles, can you bring in the current ones?
- Copy the latest rates from the spreadsheet to the seasonal menu
- I want our customer booklet to match the price list
Write a paragraph on how many people used the {project} in {year}, from the attendance sheet:
- attendance paragraph
- Can you write a few lines on how many came to the project over the year?
- Turn the register totals into a short piece of text
- I need wording on our user numbers for the annual report
Produce an employment contract for {person} from the starters sheet, beginning {date}:
- new starter contract
- Someone's joining us, can you draw up their terms from the joiners list?
- Fill the employment agreement with the recruit's spreadsheet details
- I need a job contract ready for the new hire to sign
Send {person} just the {month} rows of {book}:
- email one month's rows
- Can you filter the equipment list to that month and send it to him?
- Mail a colleague an extract of the spreadsheet
- They only need the lines for that period, not the whole workbook
Email members whose subscription ends in {month} inviting them to renew at {price}:
- membership renewal reminders
- Can you write to everyone about to lapse and ask them to sign up again?
- Mail expiring subscribers with the renewal price
- I want to keep the members whose year is nearly up, send them a nudge
Mark the addresses that bounced from the {month} {mailing} as invalid in the mailing sheet:
- flag bounced emails in the list
- Some newsletters came back undelivered, can you note those on the contacts sheet?
- Match delivery failures to subscribers and mark them bad
- We should stop mailing dead addresses, update the spreadsheet
Put the emailed bids for {topic} side by side in a sheet, cheapest {n} only:
- compare the lowest quotes
- The builders have emailed prices, can you table the best few?
- Make a shortlist spreadsheet of the least expensive tenders in my inbox
- I want the cheapest offers next to each other so we can choose
Tell the staffing agency how many {role} we need for the {event}, using the ratios sheet:
- order temp staff for the event
- Can you work out how many helpers the party needs and let the agency know?
- Use our staff-per-guest table and email the headcount to the temp firm
- The agency is waiting on crew numbers for the function
Email each {project} runner their sponsorship total as at {date} from the tracker:
- send fundraisers their totals
- Could you tell each of our runners how much they've raised so far?
- Mail individual sponsorship updates from the spreadsheet
- Everyone taking part should hear where their fundraising stands
Record the trustees' emailed votes on {topic} in the {year} resolutions register:
- log the board's email votes
- The trustees have replied yes or no, can you put it in the decisions book?
- Enter who was for and against in the resolutions sheet
- We need a formal record of the decision made by email
Warn {person} by email of any fixed-fee matter over {pct} of its cap in wip.xlsx:
- alert on over-cap matters
- Can you see which fixed price jobs have overrun and tell her?
- Check work in progress against fee limits and email the breaches
- A colleague needs to know where time spent exceeds what we quoted
Put the {what} renewal dates from the fleet sheet in {person}'s calendar:
- diarise MOTs
- Can you add when each van's test is due to his diary?
- Make calendar reminders from the vehicle list's expiry dates
- I don't want any of our vehicles missing its annual test
How full was the {room} in {month}? Put usage percentages from its calendar in a sheet:
- room utilisation sheet
- How much was the meeting room booked last month? I'd like it in a spreadsheet
- Turn the room diary into occupancy rates
- I need figures showing whether that space is well used
Schedule {n} interviews on {day} from the candidates sheet:
- book candidate interviews
- Can you give each applicant on the list a slot that day?
- Create calendar appointments from the shortlist
- I need the recruitment day timetabled in the diary
Mark the days off sick in {person}'s {month} calendar on the absence sheet:
- sick days to the absence log
- He was ill a few times last month, can you copy that from his diary to the tracker?
- Transfer calendar sickness entries to the spreadsheet
- Bring the absence record in line with what the diary shows
Calculate the limitation date for {client} from the incident date in the claims sheet and diarise it for {person}:
- work out and diarise limitation
- When does time run out to issue this claim? Put it in her calendar
- Count forward from the accident date in the case list and set a deadline reminder
- We mustn't let the case become time-barred, get the cut-off in the diary
Add the {kind} details from {person}'s confirmation email to my calendar:
- hotel booking into my diary
- Can you take the stay details from that email and make a calendar entry?
- Create an event from the accommodation confirmation
- I want the check-in time and address handy in my schedule
Email the {client} family directions and parking details for their appointment on {day}:
- send clients directions
- They're coming in soon, can you tell them how to find us and where to park?
- Mail travel and car park info ahead of the booked visit
- Make sure our visitors know how to get to their appointment
Ask {person} by email to cover my duty desk on {day} and hand over the calendar entry:
- arrange duty cover
- I can't do my shift on the desk, could you ask her and pass the diary slot over?
- Email a colleague to stand in and reassign the calendar booking
- I need someone to take my turn on the rota, with the invite moved to them
After {day}'s event in the calendar, email the {client} family asking for a review:
- post-event review request
- Once their do is over, can you ask the clients to leave us feedback?
- Send a follow-up for a testimonial after the diary booking
- I'd like a rating from the customers when the function has finished
Put the delivery window {supplier} emailed for {day} in the kitchen diary:
- diarise supplier delivery slot
- The butcher has said when they're coming, can you put it on the kitchen calendar?
- Make an event from the drop-off time in the email
- The chefs need to see when the order is arriving
Paste the {month} newsletter from Word into an email to our {group}:
- newsletter into an email
- Can you put this month's bulletin in the body of a message to the mailing list?
- Turn the Word news sheet into a mailout
- Our readers should get the latest issue as email text rather than an attachment
Collect the questions people emailed about {topic} in {month} into an FAQ document:
- FAQ from emailed queries
- People keep writing in about the change, can you gather what they've asked in one document?
- Compile inbox questions on the topic into a Q and A
- I want a common questions page based on the messages we've had
Draft a letter before action to {debtor} for {client} and send it to the partner for approval:
- pre-action letter for sign-off
- Can you write the final warning before we sue and pass it to the boss to check?
- Prepare a letter of claim and email it for partner review
- The other side needs a formal demand, get a draft to my supervisor first
Write a formal reply to the FOI request about {site} and email it by {day}:
- FOI response
- Someone has asked for our records on a site, can you write the official answer and send it in time?
- Draft and email the freedom of information reply
- We need to answer the public information request before the deadline
Gather the staff biographies emailed since {date} into the team section of {doc}:
- staff bios into the document
- People have sent in their profiles, can you add them to the part about the team?
- Compile the emailed about-me paragraphs in the Word file
- I want the who's who section filled from colleagues' replies
Start an attendance note for my {time} with {client}, with the details from the calendar entry:
- file note for a client meeting
- Can you set up a record for my appointment with who, when and where already in?
- Prefill an attendance note from the diary
- I need a document ready for taking notes when I see the client
Add the review date given in the {policy} policy to {person}'s calendar:
- diarise policy review
- When is that policy due to be looked at again? Put it in her diary
- Find the next review in the document and create a reminder
- Make sure a colleague doesn't miss revisiting the policy
Write a first-week induction programme for {person} starting {date} and book the sessions:
- plan and book an induction
- We've a new starter, can you map out their first few days and send the invites?
- Draft an onboarding timetable and add it to the calendar
- The recruit needs a welcome week schedule with the meetings in the diary
Type up {person}'s handwritten notes on {topic} from the scan:
- transcribe scanned notes
- Can you turn his scribbles into a typed document?
- Convert the handwriting in the scan to text
- I need a legible, editable version of those pen and paper notes
Copy the restrictions from the {client} title register PDF into section {n} of the report on title:
- title restrictions into the report
- Can you lift the restrictions from the land registry copy and add them to our client report?
- Transfer the register's restriction entries to the right part of the Word file
- The buyer's property report needs the limits shown on the official title
Quote condition {n} from the scanned permission for {site} in a breach warning letter:
- breach letter citing the condition
- They're not keeping to their planning consent, can you write a warning with the exact wording?
- Pull the condition from the scanned decision into an enforcement letter
- I need a letter showing the owner which term of the permission they've broken
Tally the scores on the scanned {project} feedback forms from {month}:
- total the feedback ratings
- Can you go through the scanned questionnaires and add up the marks?
- Count the responses on the paper surveys
- I want to know how people rated us from the forms we scanned
Enter the {util} meter readings from the {month} photos in the utilities sheet:
- meter photos to spreadsheet
- I've snapped the electric meters, can you log the numbers?
- Read the dials in the pictures and update the energy log
- The utilities record needs this month's figures from the images
Get the room sizes off the {site} floor plans and test them against the {beds} space standard sheet:
- check rooms against space standards
- Are these flats big enough? Take the sizes from the drawings and compare with the minimums
- Extract floor areas from the plans and mark pass or fail in the sheet
- I need to know whether the proposed homes meet the size rules
Add the business cards {person} scanned at the {month} fair to the leads sheet:
- business cards to leads list
- We picked up loads of cards at the show, can you type them into the spreadsheet?
- Extract contact details from the card scans into our prospects
- I want the people we met at the event on the sales list
Read the {supplier} delivery note scan from {day} and email them a credit request for the short items:
- claim credit for short delivery
- The supplier left things off, can you check the scanned docket and ask for money back?
- Find missing items on the delivery slip and email for a credit note
- We shouldn't pay for what didn't arrive, write to them using the scan
Email {person} only page {n} of {pdf}:
- send a single PDF page
- She doesn't need the whole brochure, can you mail her just that sheet?
- Extract one page and attach it to a message
- Get only the relevant page of the document to a colleague
Find which PDFs in {folder} are {fault} and move them to Quarantine:
- quarantine corrupt PDFs
- Some documents won't open, can you find them and put them to one side?
- Test the folder's PDFs and move out the broken ones
- I want only working files left, with damaged ones isolated
Put the new {item} on every Word template in {folder}:
- update address in all templates
- We've moved, can you change it on all our standard letters and forms?
- Replace the old premises details across the Word templates
- Every blank document in the folder should show where we are now
Stack the {year} monthly CSV exports in {folder} into one workbook:
- merge monthly CSVs
- Can you join the year's data downloads into a single spreadsheet?
- Append the export files one under another in Excel
- I want the whole year in one table instead of a file per month
Make a folder for every {unit} named in the setup sheet under {folder}:
- folders from a list
- Could you create a directory for each campaign in the spreadsheet?
- Bulk make subfolders named after the sheet's rows
- Each appeal on the list needs its own place on the drive
Tell {person} by email where on the drive the newest {doc} lives:
- email the file's location
- She can't find the current manual, can you track it down and tell her where it is?
- Send a colleague the path to the latest version
- Point them to the right folder for the up to date staff guide
Make a {year} giving statement for each {group} donor from the gifts sheet and email it:
- annual donor statements
- Can you send each company a summary of what they gave over the year?
- Build and mail per-supporter giving records from the donations list
- Our business backers each need a year-end total of their gifts
Write handover notes from my diary for the week of {date} and email them to {person}:
- handover from my calendar
- I'm away that week, can you write up what's on and send it to my cover?
- Turn my appointments into a briefing and mail it to a colleague
- Whoever stands in needs notes on my commitments while I'm off
Read the notice period in the {supplier} contract scan, add it to the contracts register and remind me {n} weeks ahead:
- log contract notice and set a reminder
- How much warning do we have to give to cancel? Note it on the list and nudge me beforehand
- Take the termination terms from the scanned agreement to the tracker and diarise them
- I don't want to miss the window for ending this contract, record it and alert me
Find the {year} decisions for {site} on the drive, read them and write a planning history section:
- write the site's planning history
- Can you dig out earlier decisions for this property and summarise them for my report?
- Turn past approvals and refusals on file into a background section
- I need a write-up of what has been applied for there before and how it went
From the emailed auction pledges for the {project}, number the lots in a sheet and make a {month} catalogue:
- auction catalogue from pledges
- People have emailed prizes, can you list them as lots and make the booklet?
- Put donated items from the inbox in a numbered sheet, then produce a programme
- Bidders need a guide to everything offered for the charity sale

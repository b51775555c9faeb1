# Model-written requests. The first wordings of a family are taught; the rest were tuned on.
total:
  wordings:
  - In {file}, sum the amounts where the category is {category}. Save the total in a new Word file named {document}.
  - Take the rows of {file} with Category {category}, add their amounts together, and write the answer into a new Word document, {document}. Thanks!
  - Add up the Amount column for the {category} rows in {file} and write the total in a new Word document called {document}.
  - I need a new Word doc, {document}, that gives the total amount for {category} in {file}.
  - Can you make a Word document named {document} stating the {category} total from the Amount column of {file}?
  - Create {document} with the sum of Amount for category {category} from {file}.
  near_misses:
  - Create {document} with the sum of Amount for {category} and {other_category} from {file}.
  - Add up the {category} amounts in {document} and write the total in {file}.
  - Could you average the {category} amounts in {file} and put the result in a new document, {document}?
  - Add up the Amount column in {file} and write the total in a new Word document called {document}.
  - Add up the Amount column for the {category} rows in {file}, except those of {person}, and write the total in a new Word document called {document}.
  - Sum the amounts in {file} where the category is not {category} and save the total in a new Word file named {document}.
  - Total the {category} amounts in {file} and, if they come to more than 500, put the result in a new document, {document}.
  - Please total the {category} amounts for March in {file} and record that figure in a new document {document}.
lookup:
  wordings:
  - Could you check {file} and tell me the {column} of {person}?
  - Find {person} in {file} and give me their {column}.
  - I need to know which {column} is listed for {person} in {file}.
  - According to {file}, what {column} does {person} have?
  - Hi, can you get me {person}'s {column}? It's in {file}.
  - '{column} for {person} in {file}, please'
  near_misses:
  - Look up the {column} for {person} in {file} and mail it to {other_person}.
  - Give me the {column} of everyone except {person} in {file}.
  - What is the {column} of {person} and {other_person} in {file}?
  - What was {person}'s {column} in {file} last year?
  - Tell me {person}'s {column} in {file}, but only if they are in the Sales team.
  - How would I look up {person}'s {column} in {file} myself?
  - Clear the {column} for {person} in {file}.
  - Could you check {file} and tell me the {column} of {person}'s manager?
set_cell:
  wordings:
  - Please put {number} in the {column} column for {person} in {file}.
  - Open {file}, find the row for {person} and enter {number} as the {column}.
  - In {file}, change the {column} for {person} to {number}.
  - Set {person}'s {column} to {number} in {file}.
  - I'd like the {column} value of {person} in {file} changed to {number}.
  - Could you update {file} so that {person} has {number} under {column}?
  near_misses:
  - Please put {number} in the {column} column for {person} and {other_person} in {file}.
  - Set {person}'s {column} to {number} in {file} and sort the sheet by name.
  - Set {column} to {number} for everyone except {person} in {file}.
  - In {file}, change the {column} for {person} to {number} if it is empty.
  - Increase {person}'s {column} by {number} in {file}.
  - Don't change {person}'s {column} to {number} in {file}.
  - Update the {column} for {person} in {file}.
  - Set {person}'s {column} to {number} in a copy of {file}.
add_row:
  wordings:
  - Could you put a new line in {file} for {quantity} {item} at a price of {price}?
  - Open {file} and create a row for {item}, with {quantity} under Quantity and {price} under Price.
  - I need {item} added as a new row in {file}. The quantity is {quantity} and the price is {price}.
  - Item {item}, price {price}, quantity {quantity} - add that to {file} please.
  - 'New row in {file}: {item}, qty {quantity}, price {price}'
  - Add a row to {file} with Item {item}, Quantity {quantity} and Price {price}.
  near_misses:
  - Insert a row for {item} above {other_item} in {file}, quantity {quantity}, price {price}.
  - Add two rows to {file} with Item {item}, Quantity {quantity} and Price {price}.
  - Did anyone add a row to {file} for {quantity} {item} at a price of {price}?
  - 'Please add {item} to {file}: quantity {quantity}.'
  - Please add {item} to {file}, quantity {quantity}, price {price}, unless it is already listed.
  - Add {quantity} to the Quantity of {other_item} in {file}, with Price {price}.
  - In {file}, replace {other_item} with {item}, quantity {quantity}, price {price}.
  - Remove the row from {file} with Item {item}, Quantity {quantity} and Price {price}.
delete_row:
  wordings:
  - Open {file}, find {person} and get rid of that row.
  - The row for {person} in {file} needs to be removed. Thanks!
  - Could you take {person} out of {file}? The whole row should go.
  - In {file}, delete the line with {person} on it.
  - Delete {person}'s row from {file}.
  - remove {person} from {file}
  near_misses:
  - Has {person}'s row been deleted from {file}?
  - Delete {person}'s row from {file} if the Desk cell is empty.
  - Delete {person}'s extension from {file}.
  - In {file}, delete the row after {person}'s.
  - Hide {person}'s row in {file}.
  - Delete every row from {file} except {person}'s.
  - Can you drop {person}'s duplicate record from {file}, please?
  - Remove {person} from {file} and give their desk to {other_person}.
replace:
  wordings:
  - Replace "{old}" with "{new}" throughout {document}.
  - find "{old}" and replace with "{new}" in {document}
  - Wherever {document} says "{old}", it should say "{new}". Can you fix that?
  - Could you swap out "{old}" for "{new}" everywhere in {document}?
  - Go through the Word file {document} and turn each mention of "{old}" into "{new}", thanks.
  - Update {document} to use "{new}" instead of "{old}" throughout.
  near_misses:
  - How many places would change if I replaced "{old}" with "{new}" in {document}?
  - Replace the paragraph with "{old}" in {document} with "{new}".
  - Replace "{old}" with "{new}" throughout {document}, except in the headings.
  - In {document}, do not change "{old}" to "{new}".
  - Replace "{old}" with "{new}" throughout {document} and save it as a PDF.
  - Update {document} to use "{new}" instead of "{old}", saving the result as {other_document} and leaving the original alone.
  - Replace the first "{old}" with "{new}" in {document}.
  - Could you swap out "{old}" for "{new}" everywhere in {document} and {other_document}?
book:
  wordings:
  - 'New event: "{title}", {day}, {time}, {length}'
  - Add "{title}" to my calendar for {day} at {time}, lasting {length}.
  - Please book {length} in my calendar for "{title}" at {time}, {day}.
  - Can you create an event for me at {time} on {day}? It's called {title} and takes {length}.
  - I'd like a calendar entry called "{title}" on {day}, starting at {time} and running for {length}.
  - Block out {length} from {time} on {day} in my calendar and call it "{title}".
  near_misses:
  - Do I have room for "{title}" on {day} at {time} for {length}?
  - If I'm free on {day} at {time}, book "{title}" for {length}.
  - Block out {length} before {time} on {day} in my calendar and call it {title}.
  - Could you put "{title}" in {person}'s calendar on {day} at {time} for {length}?
  - Please book {length} in my calendar for "{title}" at {time} on {day} and {other_day}.
  - I'd like a calendar entry called "{title}" on {day}, ending at {time} and running for {length}.
  - Add "{title}" to my calendar at {time} for {length} every day next week except {day}.
  - Cancel "{title}" in my calendar on {day} at {time} for {length}.
reschedule:
  wordings:
  - '"{title}" needs to move to {day} at {time}. Can you update my calendar?'
  - move my {title} to {day} {time}
  - Please reschedule {title} in my calendar to {time} on {day}.
  - Could you shift my "{title}" event to {day}, {time}?
  - Can we make {day} at {time} the new slot for "{title}" in my calendar?
  - Move "{title}" to {day} at {time}.
  near_misses:
  - Copy "{title}" to {day} at {time}.
  - Move "{title}" from {day} at {time}.
  - Please do not reschedule {title} to {time} on {day}.
  - Move "{title}" to {day} at {time} in {person}'s calendar.
  - Move all my events except "{title}" to {day}, starting at {time}.
  - Move "{title}" to {day} at {time} and make it half an hour longer.
  - Why was "{title}" moved to {day} at {time}?
  - move my {title} and {other_title} to {day} {time}
mail:
  wordings:
  - 'Mail to {address}. Subject: "{subject}" Body: "{body}"'
  - Send "{body}" to {address} under the subject "{subject}".
  - Could you write to {address} with "{subject}" as the subject line and "{body}" as the message, and send it?
  - Can you drop {address} an email? The subject is "{subject}" and the text is "{body}".
  - Send an email to {address} with the subject "{subject}" and the body "{body}".
  - I need a message sent to {address}, titled "{subject}", that reads "{body}".
  near_misses:
  - email {address} and {other_address} subject "{subject}" message "{body}"
  - Did I send an email to {address} with the subject "{subject}" and the body "{body}"?
  - Send an email with the subject "{subject}" and the body "{body}".
  - Send "{body}" to {address} under the subject "{subject}" tomorrow morning.
  - Draft an email to {address} with the subject "{subject}" and the body "{body}".
  - I need a message sent to {address}, titled "{subject}", that says "{body}" in French.
  - Write an email to {address} with the subject "{subject}" and the body "{body}", but don't send it.
  - 'Mail to {address}, cc {other_address}. Subject: "{subject}" Body: "{body}"'
file_away:
  wordings:
  - Can you relocate the file {file} to my {folder} folder? Thanks.
  - Take {file} and move it into {folder}.
  - Please file {file} away in {folder}.
  - Move {file} into the {folder} folder.
  - move {file} to {folder}
  - Could you put {file} in the folder called {folder}?
  near_misses:
  - Move the folder with {file} in it into {folder}.
  - Please move {file}.
  - Move {file} into a new subfolder of {folder}.
  - Move {file} out of the {folder} folder.
  - Move {file} into the {folder} folder and delete {other_file}.
  - Is {file} in the {folder} folder?
  - Move everything except {file} into the {folder} folder.
  - move {file} and {other_file} to {folder}
pdf_mail:
  wordings:
  - make {pdf} from {document} and email the pdf to {address}
  - Convert {document} to a PDF called {pdf} and email it to {address} as an attachment.
  - Send {address} a mail with {pdf} attached, after creating it from {document}.
  - I need {document} turned into {pdf} and the PDF sent as an attachment to {address}.
  - '{address} should get {document} as a PDF attachment. Please convert it, name it {pdf} and send it.'
  - Please save {document} as {pdf} and send the PDF to {address}.
  near_misses:
  - Export {document} to {pdf}, mail that PDF to {address}, then delete the Word file.
  - If {document} has been signed, export it to {pdf} and mail that PDF to {address}.
  - Could you email {address} and {other_address} a PDF version of {document}, named {pdf}?
  - make {pdf} from {document} and draft an email with the pdf to {address}
  - Convert {document} to a PDF called {pdf}.
  - Convert {pdf} to a Word document called {document} and email it to {address} as an attachment.
  - Convert {document} to {pdf} and email {document} to {address}.
  - Have I already converted {document} to {pdf} and emailed it to {address}?
extract:
  wordings:
  - Turn the table in {pdf} into a spreadsheet and call it {file}.
  - I need the table in {pdf} as an Excel file. Name it {file}.
  - Can you make a new spreadsheet named {file} containing the table from {pdf}? Thanks.
  - Pull the table out of {pdf} and put it in a new workbook, {file}.
  - Copy the table in {pdf} into a new spreadsheet called {file}.
  - Could you create {file} from the table in {pdf}?
  near_misses:
  - Copy the table in {pdf}, except the last column, into a new spreadsheet called {file}.
  - Copy the table headings in {pdf} into a new spreadsheet called {file}.
  - Could you create {file} from the tables in {pdf} and {other_pdf}?
  - Was {file} created from the table in {pdf}?
  - Please extract the table from {pdf} and show it to me here.
  - Compare the table in {pdf} with the spreadsheet called {file}.
  - Copy the first three rows of the table in {pdf} into a new spreadsheet called {file}.
  - Copy the table in {file} into a new PDF called {pdf}.

# Model-written requests, set aside at random before any tuning. Do not tune on them.
total:
  wordings:
  - sum {category} amounts in {file}, write total to new doc {document}
  - Please work out what the {category} amounts in {file} come to and record that figure in a new document {document}.
  - Could you total the {category} amounts in {file} and put the result in a new document, {document}?
  near_misses:
  - I need a new Word doc, {document}, that gives the total amount per person for {category} in {file}.
  - Add up the Amount column for the {category} rows in {file} and tell me the total.
  - Does the total in {document} match the sum of the {category} amounts in {file}?
  - Add up the {category} amounts in {file}, write the total in a new document {document} and mail it to accounts@example.com.
lookup:
  wordings:
  - In {file}, what does the {column} column say for {person}?
  - Look up the {column} for {person} in {file}.
  - What is {person}'s {column} in {file}?
  near_misses:
  - Is {person} in {file}?
  - Find {person} in {file} and give me their {column} and {other_column}.
  - Who has {person}'s {column} in {file} as well?
  - Who in {file} does not have the same {column} as {person}?
set_cell:
  wordings:
  - Can you make {person}'s {column} {number} in {file}? Thanks.
  - '{file}: {column} for {person} should be {number}'
  - Update {column} to {number} for {person} in the spreadsheet {file}.
  near_misses:
  - Add {number} to the {column} for {person} in {file}.
  - Is {person}'s {column} set to {number} in {file}?
  - In {file}, change the {column} for {person} by {number}.
  - Set {person}'s {column} to {other_person}'s in {file}.
add_row:
  wordings:
  - In {file}, append an entry for {item} with a price of {price} and a quantity of {quantity}.
  - Can you enter {quantity} {item}, priced at {price}, on a new row of {file}?
  - 'Please add {item} to {file}: quantity {quantity}, price {price}.'
  near_misses:
  - Add a row to {file} with Item {item}, Quantity {quantity} and Price {price}, and remove {other_item}.
  - Add {item} with quantity {quantity} and price {price} to every stock sheet except {file}.
  - Could you put a new line in {file} for {quantity} {item} at a price of {price} plus 20% VAT?
  - Do not add a row to {file} for {item} with quantity {quantity} and price {price}.
delete_row:
  wordings:
  - Please remove the row for {person} in {file}.
  - I'd like the entry for {person} deleted from the spreadsheet {file}.
  - Can you drop {person}'s record from {file}, please?
  near_misses:
  - remove {person}'s team from {file}
  - Please remove the rows for {person} and {other_person} in {file}.
  - Delete a row from {file}.
  - Please don't remove the row for {person} in {file}.
replace:
  wordings:
  - I need all occurrences of "{old}" in {document} changed to "{new}".
  - Please put "{new}" in place of "{old}" all through {document}.
  - In {document}, change every "{old}" to "{new}".
  near_misses:
  - Please put "{new}" in front of "{old}" all through {document}.
  - If {document} is still marked as a draft, change every "{old}" in it to "{new}".
  - find "{old}" in {document}
  - In {document}, change every "{old}" to "{new}" and every "{new}" to "{old}".
book:
  wordings:
  - schedule {title} on my calendar {day} {time} for {length}
  - Could you put {title} in my diary on {day} at {time} for {length}?
  - On {day} at {time} I have "{title}" for {length}. Can you add it to my calendar?
  near_misses:
  - Add "{title}" to my calendar for {day} at {time}, lasting {length}, and invite {person}.
  - Don't put {title} in my diary on {day} at {time} for {length}.
  - schedule {title} on my calendar weekly from {day} {time} for {length}
  - Add "{title}" to my calendar on {day} for {length}.
reschedule:
  wordings:
  - I'd like "{title}" in my diary moved so that it starts at {time} on {day}.
  - Find {title} in my calendar and rearrange it for {day} at {time}, thanks.
  - In my calendar, change the day and time of "{title}" to {day} at {time}.
  near_misses:
  - Please reschedule {title} in my calendar.
  - Could you shift my "{title}" event to {day}, {time}, and let {person} know?
  - Move "{title}" to {day} at {time} if {person} is free then.
  - Move the event after "{title}" to {day} at {time}.
mail:
  wordings:
  - email {address} subject "{subject}" message "{body}"
  - Please email {address} saying "{body}", subject "{subject}".
  - With the subject "{subject}" and the text "{body}", send a mail to {address}. Thanks!
  near_misses:
  - Send an email to the whole team except {address} with the subject "{subject}" and the body "{body}".
  - Send me the email from {address} with the subject "{subject}" and the body "{body}".
  - Please email {address} saying "{body}", subject "{subject}", and attach {file}.
  - If {address} hasn't written to me today, email them "{body}" with the subject "{subject}".
file_away:
  wordings:
  - '{file} belongs in the {folder} folder. Can you move it there?'
  - The {folder} folder is where {file} should go, so please shift it there.
  - I'd like {file} moved over to the {folder} directory, please.
  near_misses:
  - Could you put {file} in {folder} if it is more than a month old?
  - Take {file} and move it into {folder} as old-{file}.
  - Don't move {file} to {folder}.
  - Copy {file} into the {folder} folder.
pdf_mail:
  wordings:
  - Could you email {address} a PDF version of {document}, named {pdf}?
  - Export {document} to {pdf}, then mail that PDF to {address}.
  - Can you make a PDF of {document}? Call it {pdf} and attach it to an email to {address}. Thanks!
  near_misses:
  - Please save {document} as {pdf} and send both to {address}.
  - Please save {document} as {pdf} but don't send the PDF to {address}.
  - Convert {document}, except the last page, to a PDF called {pdf} and email it to {address} as an attachment.
  - I need {document} turned into a password-protected {pdf} and sent as an attachment to {address}.
extract:
  wordings:
  - There's a table in {pdf}; please transfer it to a new spreadsheet, {file}.
  - Please extract the table from {pdf} and save it as {file}.
  - table from {pdf} into new spreadsheet {file}
  near_misses:
  - Don't extract the table from {pdf} into {file} yet.
  - Pull the table out of {pdf}, put it in a new workbook, {file}, and add a total row.
  - If the table in {pdf} has more than ten rows, save it as a new spreadsheet, {file}.
  - Turn the table in {pdf} into a spreadsheet sorted by quantity and call it {file}.

# Model-written demonstrations on invented files: work for the Word, OCR-PDF or System agent alone.
now: 2026-04-13 09:00
files:
  rules.docx: |
    # Boathouse rules
    The gate closes at 19:00.
    Dogs stay on the jetty.
    Questions go to Mr Ferreira.
  club/minutes.docx: |
    # Minutes
    The regatta is on 6 June.
    Task | Owner
    Buoys | Odile
    Medals | Bram
  lease.pdf: |
    # Lease of berth 14
    The yearly rent is 960 euros.
    Notice must be given three months ahead.
  sign.png: |
    Workshop open
    Saturdays from 10 to 14
  todo.txt: Oil the winch
  drafts/old plan.txt: Superseded.
  scans/permit.pdf: Mooring permit 5521
  scans/survey.pdf: Hull survey
demonstrations:
- request: Create a Word document welcome.docx that says "Glad to have you aboard."
  subtasks:
  - agent: word
    calls:
    - think: Create a document with this text.
      create_document: {path: welcome.docx, text: Glad to have you aboard.}
  answer: I created welcome.docx.
  checks: [{file: welcome.docx, has: [Glad to have you aboard.]}]
- request: Write a notice, closure.docx, titled Closure, telling members that the slipway is shut on Friday.
  subtasks:
  - agent: word
    calls:
    - think: Create a document with a heading and one sentence.
      create_document: {path: closure.docx, text: "# Closure\nThe slipway is shut on Friday."}
  answer: I created closure.docx.
  checks: [{file: closure.docx, has: [Closure, shut on Friday]}]
- request: Add the line "No swimming after dark." to the end of rules.docx.
  subtasks:
  - agent: word
    calls:
    - think: The document exists, so append the line.
      append_to_document: {path: rules.docx, text: No swimming after dark.}
  answer: I added the line to rules.docx.
  checks: [{file: rules.docx, has: [Ferreira. No swimming after dark.]}]
- request: Append a paragraph to the minutes saying that we meet again in May.
  subtasks:
  - agent: word
    calls:
    - think: The document exists, so append the paragraph.
      append_to_document: {path: club/minutes.docx, text: We meet again in May.}
  answer: I added the paragraph to club/minutes.docx.
  checks: [{file: club/minutes.docx, has: [regatta, again in May]}]
- request: In rules.docx, replace Mr Ferreira with Ms Lindqvist.
  subtasks:
  - agent: word
    calls:
    - think: Replace the old text with the new.
      replace_text: {path: rules.docx, old: Mr Ferreira, new: Ms Lindqvist}
  answer: I replaced Mr Ferreira with Ms Lindqvist.
  checks: [{file: rules.docx, has: [go to Ms Lindqvist], lacks: [Ferreira]}]
- request: Change the date in club/minutes.docx from 6 June to 13 June.
  subtasks:
  - agent: word
    calls:
    - think: Replace the old text with the new.
      replace_text: {path: club/minutes.docx, old: 6 June, new: 13 June}
  answer: I changed 6 June to 13 June.
  checks: [{file: club/minutes.docx, has: [on 13 June]}]
- request: Delete the paragraph about dogs from rules.docx.
  subtasks:
  - agent: word
    calls:
    - think: Delete the paragraph that contains Dogs.
      delete_paragraphs: {path: rules.docx, containing: Dogs}
  answer: I deleted the paragraph from rules.docx.
  checks: [{file: rules.docx, has: [gate], lacks: [Dogs]}]
- request: According to rules.docx, when does the gate close?
  subtasks:
  - agent: word
    calls:
    - think: Read the document to find the answer.
      read_document: {path: rules.docx}
  answer: The gate closes at 19:00.
  checks: [{has: ["19:00"]}]
- request: Add Catering, owned by Teuta, to the table in club/minutes.docx.
  subtasks:
  - agent: word
    calls:
    - think: Add one row to the table, with its header first.
      edit_table: {path: club/minutes.docx, add_rows: [[Task, Owner], [Catering, Teuta]]}
  answer: I added Catering to the table.
  checks: [{file: club/minutes.docx, has: [Catering | Teuta]}]
- request: How much is the rent in lease.pdf?
  subtasks:
  - agent: ocr_pdf
    calls:
    - think: Read the PDF to find the answer.
      read_pdf: {path: lease.pdf}
  answer: The yearly rent is 960 euros.
  checks: [{has: [960]}]
- request: What does the picture sign.png say?
  subtasks:
  - agent: ocr_pdf
    calls:
    - think: Read the text in the image.
      read_pdf: {path: sign.png}
  answer: "It says: $r1"
  checks: [{has: [Saturdays]}]
- request: Convert rules.docx to PDF.
  subtasks:
  - agent: ocr_pdf
    calls:
    - think: Convert it, with the same name and the ending .pdf.
      convert: {path: rules.docx, target: rules.pdf}
  answer: I converted rules.docx to rules.pdf.
  checks: [{file: rules.pdf, has: [gate closes]}]
- request: Turn lease.pdf into a Word file called berth.docx.
  subtasks:
  - agent: ocr_pdf
    calls:
    - think: Convert it to berth.docx.
      convert: {path: lease.pdf, target: berth.docx}
  answer: I converted lease.pdf to berth.docx.
  checks: [{file: berth.docx, has: [960 euros]}]
- request: Export scans/permit.pdf as an image, permit.jpg.
  subtasks:
  - agent: ocr_pdf
    calls:
    - think: Convert it to permit.jpg.
      convert: {path: scans/permit.pdf, target: permit.jpg}
  answer: I converted scans/permit.pdf to permit.jpg.
  checks: [{file: permit.jpg}]
- request: Make a PDF, paint.pdf, with the words "Wet paint, keep off".
  subtasks:
  - agent: ocr_pdf
    calls:
    - think: Write a PDF with this text.
      write_pdf: {path: paint.pdf, text: "Wet paint, keep off"}
  answer: I created paint.pdf.
  checks: [{file: paint.pdf, has: [keep off]}]
- request: Rename todo.txt to chores.txt.
  subtasks:
  - agent: system
    calls:
    - think: Move it to the new name.
      move: {source: todo.txt, target: chores.txt}
  answer: I renamed todo.txt to chores.txt.
  checks: [{file: chores.txt, has: [winch]}, {file: todo.txt, exists: false}]
- request: Move lease.pdf into a folder called contracts.
  subtasks:
  - agent: system
    calls:
    - think: Move it into the folder contracts/.
      move: {source: lease.pdf, target: contracts/}
  answer: I moved lease.pdf to contracts.
  checks: [{file: contracts/lease.pdf}, {file: lease.pdf, exists: false}]
- request: Make a copy of rules.docx named rules-2025.docx.
  subtasks:
  - agent: system
    calls:
    - think: Copy it to the new name.
      copy: {source: rules.docx, target: rules-2025.docx}
  answer: I copied rules.docx to rules-2025.docx.
  checks: [{file: rules-2025.docx, has: [gate]}, {file: rules.docx}]
- request: Back up all the PDFs in scans to the folder vault.
  subtasks:
  - agent: system
    calls:
    - think: Copy by a pattern into the folder vault/.
      copy: {source: scans/*.pdf, target: vault/}
  answer: I copied 2 files to vault.
  checks: [{file: vault/*, has: [permit, survey]}, {file: scans/permit.pdf}]
- request: Delete the file old plan.txt.
  subtasks:
  - agent: system
    calls:
    - think: Delete it by its full path.
      delete: {path: drafts/old plan.txt}
  answer: I deleted drafts/old plan.txt.
  checks: [{file: drafts/old plan.txt, exists: false}]
- request: Create a new folder named photos.
  subtasks:
  - agent: system
    calls:
    - think: Make the folder.
      make_folder: {path: photos}
  answer: I created the folder photos.
  checks: [{file: photos}]
- request: Save the text "Gate code 4471" in a text file, code.txt.
  subtasks:
  - agent: system
    calls:
    - think: Write a text file with this text.
      write_text: {path: code.txt, text: Gate code 4471}
  answer: I created code.txt.
  checks: [{file: code.txt, has: [4471]}]
- request: Add "Patch the sail" to todo.txt.
  subtasks:
  - agent: system
    calls:
    - think: The file exists, so append the line.
      write_text: {path: todo.txt, text: Patch the sail, append: true}
  answer: I added the line to todo.txt.
  checks: [{file: todo.txt, has: [winch Patch the sail]}]
- request: Which files are in the scans folder?
  subtasks:
  - agent: system
    calls:
    - think: List the folder scans.
      list_files: {folder: scans}
  answer: The files are $r1.name.
  checks: [{has: ["permit.pdf, survey.pdf"]}]
- request: What is 18% of 2450?
  subtasks:
  - agent: system
    calls:
    - think: Work it out.
      calculate: {expression: 2450 * 18 / 100}
  answer: It is $r1.
  checks: [{has: [441]}]

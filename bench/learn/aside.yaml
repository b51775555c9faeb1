# Model-written tasks on invented files.
conventions:
  accountant:
    now: 2026-03-02 09:00
    correction: Our accountant is wendeline@tallyhouse.example.
    files:
      emails/me/Umbrella.eml: |
        From: Fenwick <fenwick@larkspur.example>
        To: me@larkspur.example
        Date: Fri, 27 Feb 2026 12:00:00 +0000
        Subject: Umbrella

        I found a green umbrella.
    demonstrations:
    - request: Email the accountant that the February payroll is ready.
      subtasks:
      - agent: email
        calls:
        - think: The accountant is wendeline@tallyhouse.example.
          send_mail: {to: [wendeline@tallyhouse.example], subject: Payroll, body: The February payroll is ready.}
      answer: I sent the mail to wendeline@tallyhouse.example.
      checks: [{file: emails/wendeline/*, has: [wendeline@tallyhouse.example, payroll]}]
    - request: Ask our accountant by mail when the VAT is due.
      subtasks:
      - agent: email
        calls:
        - think: The accountant is wendeline@tallyhouse.example.
          send_mail: {to: [wendeline@tallyhouse.example], subject: VAT, body: 'When is the VAT due?'}
      answer: I sent the mail to wendeline@tallyhouse.example.
      checks: [{file: emails/wendeline/*, has: [wendeline@tallyhouse.example, VAT]}]
  account-number:
    now: 2026-03-02 09:00
    correction: They won't accept that, mail to Inkwell must have our account number KX4471 in the subject.
    files:
      emails/me/Opening hours.eml: |
        From: Inkwell <orders@inkwell.example>
        To: me@larkspur.example
        Date: Fri, 27 Feb 2026 12:00:00 +0000
        Subject: Opening hours

        We now open at eight.
    demonstrations:
    - request: Email orders@inkwell.example that we need 200 flyers.
      subtasks:
      - agent: email
        calls:
        - think: Mail to Inkwell has the account number KX4471 in the subject.
          send_mail: {to: [orders@inkwell.example], subject: KX4471 Flyers, body: We need 200 flyers.}
      answer: I sent the mail to orders@inkwell.example.
      checks: [{file: emails/orders/*KX4471*, has: ['200', flyers]}]
    - request: Write to orders@inkwell.example and ask when the posters will arrive.
      subtasks:
      - agent: email
        calls:
        - think: Mail to Inkwell has the account number KX4471 in the subject.
          send_mail: {to: [orders@inkwell.example], subject: KX4471 Posters, body: 'When will the posters arrive?'}
      answer: I sent the mail to orders@inkwell.example.
      checks: [{file: emails/orders/*KX4471*, has: [posters]}]
  copy-mentor:
    now: 2026-03-02 09:00
    correction: Always copy isaura@larkspur.example when you email Corwin.
    files:
      emails/me/Hello.eml: |
        From: Corwin <corwin@larkspur.example>
        To: me@larkspur.example
        Date: Fri, 27 Feb 2026 12:00:00 +0000
        Subject: Hello

        I start this week.
    demonstrations:
    - request: Email Corwin that his badge is at reception.
      subtasks:
      - agent: email
        calls:
        - think: Mail to Corwin is copied to isaura@larkspur.example.
          send_mail: {to: [Corwin], cc: [isaura@larkspur.example], subject: Badge, body: Your badge is at reception.}
      answer: I sent the mail to Corwin.
      checks: [{file: emails/corwin/*, has: [badge]}, {file: emails/isaura/*, has: [badge, isaura@larkspur.example]}]
    - request: Send Corwin a mail saying the laptop has been ordered.
      subtasks:
      - agent: email
        calls:
        - think: Mail to Corwin is copied to isaura@larkspur.example.
          send_mail: {to: [Corwin], cc: [isaura@larkspur.example], subject: Laptop, body: The laptop has been ordered.}
      answer: I sent the mail to Corwin.
      checks: [{file: emails/corwin/*, has: [laptop]}, {file: emails/isaura/*, has: [laptop, isaura@larkspur.example]}]
  huddle-length:
    now: 2026-03-02 09:00
    correction: Too long, a huddle is always 20 minutes.
    files:
      calendar/me.ics: |
        title | start | end
        Lunch | 2026-03-09 12:00 | 2026-03-09 13:00
    demonstrations:
    - request: Book a design huddle tomorrow at 10:00.
      subtasks:
      - agent: calendar
        calls:
        - think: A huddle lasts 20 minutes.
          create_event: {title: Design huddle, start: '2026-03-03 10:00', minutes: 20}
      answer: I added Design huddle on 2026-03-03 10:00.
      checks: [{file: calendar/me.ics, has: [huddle, '2026-03-03 10:00', '2026-03-03 10:20']}]
    - request: Put a sales huddle in my calendar for 2026-03-05 at 15:00.
      subtasks:
      - agent: calendar
        calls:
        - think: A huddle lasts 20 minutes.
          create_event: {title: Sales huddle, start: '2026-03-05 15:00', minutes: 20}
      answer: I added Sales huddle on 2026-03-05 15:00.
      checks: [{file: calendar/me.ics, has: [huddle, '2026-03-05 15:00', '2026-03-05 15:20']}]
  interview-room:
    now: 2026-03-02 09:00
    correction: We hold all interviews in the Juniper Room.
    files:
      calendar/me.ics: |
        title | start | end
        Lunch | 2026-03-09 12:00 | 2026-03-09 13:00
    demonstrations:
    - request: Schedule an interview on 2026-03-04 at 11:00.
      subtasks:
      - agent: calendar
        calls:
        - think: Interviews are held in the Juniper Room.
          create_event: {title: Interview, start: '2026-03-04 11:00', location: Juniper Room}
      answer: I added Interview on 2026-03-04 11:00.
      checks: [{file: calendar/me.ics, has: [interview, '2026-03-04 11:00', Juniper]}]
    - request: Add a receptionist interview to my calendar, Friday at 2 pm.
      subtasks:
      - agent: calendar
        calls:
        - think: Interviews are held in the Juniper Room.
          create_event: {title: Receptionist interview, start: '2026-03-06 14:00', location: Juniper Room}
      answer: I added Receptionist interview on 2026-03-06 14:00.
      checks: [{file: calendar/me.ics, has: [interview, '2026-03-06 14:00', Juniper]}]
  first-bell:
    now: 2026-03-02 09:00
    correction: No, first bell means 08:10 here.
    files:
      calendar/me.ics: |
        title | start | end
        Lunch | 2026-03-09 12:00 | 2026-03-09 13:00
    demonstrations:
    - request: Schedule a fire drill tomorrow at first bell.
      subtasks:
      - agent: calendar
        calls:
        - think: First bell is 08:10.
          create_event: {title: Fire drill, start: '2026-03-03 08:10'}
      answer: I added Fire drill on 2026-03-03 08:10.
      checks: [{file: calendar/me.ics, has: [drill, '2026-03-03 08:10']}]
    - request: Put a safety briefing in my calendar at first bell on 2026-03-11.
      subtasks:
      - agent: calendar
        calls:
        - think: First bell is 08:10.
          create_event: {title: Safety briefing, start: '2026-03-11 08:10'}
      answer: I added Safety briefing on 2026-03-11 08:10.
      checks: [{file: calendar/me.ics, has: [briefing, '2026-03-11 08:10']}]
  ticket-queue:
    now: 2026-03-02 09:00
    correction: Put Triage in the Queue column for every new ticket.
    files:
      tickets.xlsx: |
        Ticket | Floor | Queue
        Dead monitor | 1 | Hardware
        Lost password | 3 | Logins
    demonstrations:
    - request: Add the ticket Jammed scanner, floor 2, to tickets.xlsx.
      subtasks:
      - agent: excel
        calls:
        - think: A new ticket gets the Queue Triage. The order is Ticket, Floor, Queue.
          add_rows: {path: tickets.xlsx, rows: [[Jammed scanner, 2, Triage]]}
      answer: I added Jammed scanner to tickets.xlsx.
      checks: [{file: tickets.xlsx, has: [Jammed scanner | 2 | Triage]}]
    - request: 'New row in tickets.xlsx: Noisy fan on floor 4.'
      subtasks:
      - agent: excel
        calls:
        - think: A new ticket gets the Queue Triage. The order is Ticket, Floor, Queue.
          add_rows: {path: tickets.xlsx, rows: [[Noisy fan, 4, Triage]]}
      answer: I added Noisy fan to tickets.xlsx.
      checks: [{file: tickets.xlsx, has: [Noisy fan | 4 | Triage]}]
  the-take:
    now: 2026-03-02 09:00
    correction: Wrong figure, by the take we mean just the Counter column.
    files:
      kiosk.xlsx: |
        Day | Online | Counter | Phone
        Mon | 210 | 134 | 45
        Tue | 180 | 152 | 60
      cafe.xlsx: |
        Day | Online | Counter | Phone
        Mon | 95 | 318 | 22
        Tue | 70 | 261 | 41
    demonstrations:
    - request: What is the total take in kiosk.xlsx?
      subtasks:
      - agent: excel
        calls:
        - think: The take is the Counter column, so sum Counter.
          query: {source: kiosk.xlsx, aggregate: [{function: sum, column: Counter}]}
      answer: The total is $r1.
      checks: [{has: ['286']}]
    - request: Add up the take in cafe.xlsx.
      subtasks:
      - agent: excel
        calls:
        - think: The take is the Counter column, so sum Counter.
          query: {source: cafe.xlsx, aggregate: [{function: sum, column: Counter}]}
      answer: The total is $r1.
      checks: [{has: ['579']}]
  evergreen:
    now: 2026-03-02 09:00
    correction: Evergreen members are the ones whose Plan is C.
    files:
      members.csv: |
        Member | Plan | Fee | Visits
        Anselm | A | 120 | 31
        Brisa | C | 85 | 46
        Cosmo | B | 60 | 12
        Delphine | C | 92 | 27
    demonstrations:
    - request: What is the total Fee of the evergreen members in members.csv?
      subtasks:
      - agent: excel
        calls:
        - think: Evergreen members are those with Plan C. Keep those rows, then sum.
          query: {source: members.csv, where: [{column: Plan, value: C}], aggregate: [{function: sum, column: Fee}]}
      answer: The total is $r1.
      checks: [{has: ['177']}]
    - request: Sum the Visits for evergreen members in members.csv.
      subtasks:
      - agent: excel
        calls:
        - think: Evergreen members are those with Plan C. Keep those rows, then sum.
          query: {source: members.csv, where: [{column: Plan, value: C}], aggregate: [{function: sum, column: Visits}]}
      answer: The total is $r1.
      checks: [{has: ['73']}]
  delivery-notes:
    now: 2026-03-02 09:00
    correction: That's the wrong place, delivery notes get filed in the goods-in folder.
    files:
      delivery-note-118.pdf: 'Delivery note: 4 chairs'
      delivery-note-204.pdf: 'Delivery note: 2 desks'
    demonstrations:
    - request: File away delivery-note-118.pdf.
      subtasks:
      - agent: system
        calls:
        - think: Delivery notes are filed in goods-in.
          move: {source: delivery-note-118.pdf, target: goods-in/}
      answer: I moved delivery-note-118.pdf to goods-in.
      checks: [{file: goods-in/delivery-note-118.pdf}, {file: delivery-note-118.pdf, exists: false}]
    - request: Move delivery-note-204.pdf to its proper folder.
      subtasks:
      - agent: system
        calls:
        - think: Delivery notes are filed in goods-in.
          move: {source: delivery-note-204.pdf, target: goods-in/}
      answer: I moved delivery-note-204.pdf to goods-in.
      checks: [{file: goods-in/delivery-note-204.pdf}, {file: delivery-note-204.pdf, exists: false}]
  backup-folder:
    now: 2026-03-02 09:00
    correction: When I ask for a backup, copy the file into the vault folder.
    files:
      lockers.txt: Locker 7 is empty
      seating.csv: |
        Desk | Person
        1 | Anselm
    demonstrations:
    - request: Make a backup of lockers.txt.
      subtasks:
      - agent: system
        calls:
        - think: Backups go in the folder vault.
          copy: {source: lockers.txt, target: vault/}
      answer: I copied lockers.txt to vault.
      checks: [{file: vault/*lockers*, has: [Locker 7]}, {file: lockers.txt}]
    - request: back up the file seating.csv please
      subtasks:
      - agent: system
        calls:
        - think: Backups go in the folder vault.
          copy: {source: seating.csv, target: vault/}
      answer: I copied seating.csv to vault.
      checks: [{file: vault/*seating*, has: [Anselm]}, {file: seating.csv}]
  blue-book:
    now: 2026-03-02 09:00
    correction: The blue book is site-b.docx.
    files:
      journal.docx: The hall was swept.
      site-a.docx: The roof was checked.
      site-b.docx: The fence was painted.
    demonstrations:
    - request: Add "The gate was oiled." to the blue book document.
      subtasks:
      - agent: word
        calls:
        - think: The blue book is site-b.docx, so append to it.
          append_to_document: {path: site-b.docx, text: The gate was oiled.}
      answer: I added it to site-b.docx.
      checks: [{file: site-b.docx, has: [fence was painted, gate was oiled]}]
    - request: 'Append a line to the blue book in Word: The gutters were cleared.'
      subtasks:
      - agent: word
        calls:
        - think: The blue book is site-b.docx, so append to it.
          append_to_document: {path: site-b.docx, text: The gutters were cleared.}
      answer: I added it to site-b.docx.
      checks: [{file: site-b.docx, has: [fence was painted, gutters were cleared]}]
  memo-ending:
    now: 2026-03-02 09:00
    correction: You left off the last line, every memo ends with "Issued by Desk Nine".
    files:
      phones.txt: Reception is on 100
    demonstrations:
    - request: Write a memo, parking.docx, saying the car park closes on Friday.
      subtasks:
      - agent: word
        calls:
        - think: A memo ends with the line Issued by Desk Nine.
          create_document: {path: parking.docx, text: "The car park closes on Friday.\nIssued by Desk Nine"}
      answer: I created parking.docx.
      checks: [{file: parking.docx, has: [Friday, Issued by Desk Nine]}]
    - request: 'Create the memo heating.docx: The radiators will be bled in April.'
      subtasks:
      - agent: word
        calls:
        - think: A memo ends with the line Issued by Desk Nine.
          create_document: {path: heating.docx, text: "The radiators will be bled in April.\nIssued by Desk Nine"}
      answer: I created heating.docx.
      checks: [{file: heating.docx, has: [radiators, Issued by Desk Nine]}]
  quote-pdfs:
    now: 2026-03-02 09:00
    correction: Save PDFs of quotes in the outgoing folder, not next to the original.
    files:
      quote-halvard.docx: 'Quote for shelving: 640'
      quote-mirela.docx: 'Quote for blinds: 275'
    demonstrations:
    - request: Convert quote-halvard.docx to PDF.
      subtasks:
      - agent: ocr_pdf
        calls:
        - think: PDFs of quotes go in the folder outgoing.
          convert: {path: quote-halvard.docx, target: outgoing/quote-halvard.pdf}
      answer: I converted quote-halvard.docx to outgoing/quote-halvard.pdf.
      checks: [{file: outgoing/*.pdf, has: [shelving]}]
    - request: I need a PDF of quote-mirela.docx.
      subtasks:
      - agent: ocr_pdf
        calls:
        - think: PDFs of quotes go in the folder outgoing.
          convert: {path: quote-mirela.docx, target: outgoing/quote-mirela.pdf}
      answer: I converted quote-mirela.docx to outgoing/quote-mirela.pdf.
      checks: [{file: outgoing/*.pdf, has: [blinds]}]
successes:
  now: 2026-03-02 09:00
  files:
    plants.xlsx: |
      Plant | Pots | Price
      Fern | 14 | 6
      Cactus | 23 | 4
    welcome.docx: The tour starts in the lobby.
    permit.pdf: |
      Skip permit
      Valid until October 2027
    snacks.txt: Buy almonds
    calendar/me.ics: |
      title | start | end
      Eye test | 2026-03-09 12:00 | 2026-03-09 13:00
  demonstrations:
  - request: What is the total of Pots in plants.xlsx?
    subtasks:
    - agent: excel
      calls:
      - think: Sum Pots over all rows.
        query: {source: plants.xlsx, aggregate: [{function: sum, column: Pots}]}
    answer: The total is $r1.
    checks: [{has: ['37']}]
  - request: Add Ivy, 9 pots at price 5, to plants.xlsx.
    subtasks:
    - agent: excel
      calls:
      - think: Add one row, in the order Plant, Pots, Price.
        add_rows: {path: plants.xlsx, rows: [[Ivy, 9, 5]]}
    answer: I added Ivy to plants.xlsx.
    checks: [{file: plants.xlsx, has: [Ivy | 9 | 5]}]
  - request: Add "Coats go on the left." to welcome.docx.
    subtasks:
    - agent: word
      calls:
      - think: The document exists, so append the sentence.
        append_to_document: {path: welcome.docx, text: Coats go on the left.}
    answer: I added it to welcome.docx.
    checks: [{file: welcome.docx, has: [lobby, Coats go on the left]}]
  - request: Schedule a budget review on 2026-03-10 from 14:00 to 15:30.
    subtasks:
    - agent: calendar
      calls:
      - think: Create an event in the user's calendar.
        create_event: {title: Budget review, start: '2026-03-10 14:00', end: '2026-03-10 15:30'}
    answer: I added Budget review on 2026-03-10 14:00.
    checks: [{file: calendar/me.ics, has: [budget review, '2026-03-10 14:00', '2026-03-10 15:30']}]
  - request: Email fenwick@larkspur.example that the projector is fixed.
    subtasks:
    - agent: email
      calls:
      - think: Send one mail to fenwick@larkspur.example.
        send_mail: {to: [fenwick@larkspur.example], subject: Projector, body: The projector is fixed.}
    answer: I sent the mail to fenwick@larkspur.example.
    checks: [{file: emails/fenwick/*, has: [projector], lacks: [KX4471, isaura, wendeline]}]
  - request: Rename snacks.txt to shopping.txt.
    subtasks:
    - agent: system
      calls:
      - think: Move it to the new name.
        move: {source: snacks.txt, target: shopping.txt}
    answer: I renamed snacks.txt to shopping.txt.
    checks: [{file: shopping.txt, has: [almonds]}, {file: snacks.txt, exists: false}]
  - request: Convert welcome.docx to PDF.
    subtasks:
    - agent: ocr_pdf
      calls:
      - think: Convert it, with the same name and the ending .pdf.
        convert: {path: welcome.docx, target: welcome.pdf}
    answer: I converted welcome.docx to welcome.pdf.
    checks: [{file: welcome.pdf, has: [lobby]}]
  - request: Until when is permit.pdf valid?
    subtasks:
    - agent: ocr_pdf
      calls:
      - think: Read the PDF to find the answer.
        read_pdf: {path: permit.pdf}
    answer: It is valid until October 2027.
    checks: [{has: ['2027']}]

# Model-written tasks on invented files.
conventions:
  night-crew:
    now: 2026-03-02 09:00
    correction: The night crew is oswin@larkspur.example and petronel@larkspur.example.
    files:
      emails/me/Cake.eml: |
        From: Lucan <lucan@larkspur.example>
        To: me@larkspur.example
        Date: Fri, 27 Feb 2026 12:00:00 +0000
        Subject: Cake

        There is cake downstairs.
    demonstrations:
    - request: Email the night crew that the alarm is being tested.
      subtasks:
      - agent: email
        calls:
        - think: The night crew is oswin@larkspur.example and petronel@larkspur.example.
          send_mail: {to: [oswin@larkspur.example, petronel@larkspur.example], subject: Alarm, body: The alarm is being tested.}
      answer: I sent the mail to oswin@larkspur.example and petronel@larkspur.example.
      checks: [{file: emails/oswin/*, has: [alarm, oswin@larkspur.example, petronel@larkspur.example]}, {file: emails/petronel/*, has: [alarm]}]
    - request: Let the night crew know by mail that the torches have arrived.
      subtasks:
      - agent: email
        calls:
        - think: The night crew is oswin@larkspur.example and petronel@larkspur.example.
          send_mail: {to: [oswin@larkspur.example, petronel@larkspur.example], subject: Torches, body: The torches have arrived.}
      answer: I sent the mail to oswin@larkspur.example and petronel@larkspur.example.
      checks: [{file: emails/oswin/*, has: [torches, oswin@larkspur.example, petronel@larkspur.example]}, {file: emails/petronel/*, has: [torches]}]
  council-sign-off:
    now: 2026-03-02 09:00
    correction: Too casual, sign mail to the council with "Larkspur Estates Office".
    files:
      emails/me/Roadworks.eml: |
        From: Council <desk@council.example>
        To: me@larkspur.example
        Date: Fri, 27 Feb 2026 12:00:00 +0000
        Subject: Roadworks

        Mill Lane is shut this week.
    demonstrations:
    - request: Email desk@council.example that the street lamp is broken.
      subtasks:
      - agent: email
        calls:
        - think: Mail to the council is signed Larkspur Estates Office.
          send_mail: {to: [desk@council.example], subject: Street lamp, body: "The street lamp is broken.\nLarkspur Estates Office"}
      answer: I sent the mail to desk@council.example.
      checks: [{file: emails/desk/*, has: [lamp, Larkspur Estates Office]}]
    - request: Write to desk@council.example and ask for more grit.
      subtasks:
      - agent: email
        calls:
        - think: Mail to the council is signed Larkspur Estates Office.
          send_mail: {to: [desk@council.example], subject: Grit, body: "Could we have more grit?\nLarkspur Estates Office"}
      answer: I sent the mail to desk@council.example.
      checks: [{file: emails/desk/*, has: [grit, Larkspur Estates Office]}]
  appraisal-length:
    now: 2026-03-02 09:00
    correction: Book 75 minutes for appraisals.
    files:
      calendar/me.ics: |
        title | start | end
        Lunch | 2026-03-09 12:00 | 2026-03-09 13:00
    demonstrations:
    - request: Schedule an appraisal tomorrow at 14:00.
      subtasks:
      - agent: calendar
        calls:
        - think: An appraisal takes 75 minutes.
          create_event: {title: Appraisal, start: '2026-03-03 14:00', minutes: 75}
      answer: I added Appraisal on 2026-03-03 14:00.
      checks: [{file: calendar/me.ics, has: [appraisal, '2026-03-03 14:00', '2026-03-03 15:15']}]
    - request: Put a trainee appraisal in the calendar for 2026-03-12 at 10:00.
      subtasks:
      - agent: calendar
        calls:
        - think: An appraisal takes 75 minutes.
          create_event: {title: Trainee appraisal, start: '2026-03-12 10:00', minutes: 75}
      answer: I added Trainee appraisal on 2026-03-12 10:00.
      checks: [{file: calendar/me.ics, has: [appraisal, '2026-03-12 10:00', '2026-03-12 11:15']}]
  client-lunch-place:
    now: 2026-03-02 09:00
    correction: The place is missing, client lunches are always at Bistro Quince.
    files:
      calendar/me.ics: |
        title | start | end
        Gym | 2026-03-09 12:00 | 2026-03-09 13:00
    demonstrations:
    - request: Book a client lunch on 2026-03-04 at 12:30.
      subtasks:
      - agent: calendar
        calls:
        - think: Client lunches are at Bistro Quince.
          create_event: {title: Client lunch, start: '2026-03-04 12:30', location: Bistro Quince}
      answer: I added Client lunch on 2026-03-04 12:30.
      checks: [{file: calendar/me.ics, has: [lunch, '2026-03-04 12:30', Quince]}]
    - request: Add a client lunch to my calendar, Friday at 1 pm.
      subtasks:
      - agent: calendar
        calls:
        - think: Client lunches are at Bistro Quince.
          create_event: {title: Client lunch, start: '2026-03-06 13:00', location: Bistro Quince}
      answer: I added Client lunch on 2026-03-06 13:00.
      checks: [{file: calendar/me.ics, has: [lunch, '2026-03-06 13:00', Quince]}]
  big-bertha:
    now: 2026-03-02 09:00
    correction: No, Big Bertha is van V3.
    files:
      vans.xlsx: |
        Van | Miles | Driver
        V1 | 410 | Lucan
        V2 | 655 | Sunniva
        V3 | 520 | Tancred
        V4 | 380 | Ysolde
    demonstrations:
    - request: Set Big Bertha's miles to 590 in vans.xlsx.
      subtasks:
      - agent: excel
        calls:
        - think: Big Bertha is the row where Van is V3.
          update_rows: {path: vans.xlsx, where: [{column: Van, value: V3}], set: [{column: Miles, value: 590}]}
      answer: I set Miles to 590 for V3.
      checks: [{file: vans.xlsx, has: [V1 | 410 | Lucan, V2 | 655 | Sunniva, V3 | 590 | Tancred, V4 | 380 | Ysolde]}]
    - request: In vans.xlsx, change the driver of Big Bertha to Hesper.
      subtasks:
      - agent: excel
        calls:
        - think: Big Bertha is the row where Van is V3.
          update_rows: {path: vans.xlsx, where: [{column: Van, value: V3}], set: [{column: Driver, value: Hesper}]}
      answer: I set Driver to Hesper for V3.
      checks: [{file: vans.xlsx, has: [V1 | 410 | Lucan, V2 | 655 | Sunniva, V3 | 520 | Hesper, V4 | 380 | Ysolde]}]
  timesheet-folder:
    now: 2026-03-02 09:00
    correction: Timesheets belong in the wages folder.
    files:
      timesheet-lucan.pdf: Lucan worked 38 hours
      timesheet-sunniva.pdf: Sunniva worked 24 hours
    demonstrations:
    - request: File away timesheet-lucan.pdf.
      subtasks:
      - agent: system
        calls:
        - think: Timesheets are filed in the folder wages.
          move: {source: timesheet-lucan.pdf, target: wages/}
      answer: I moved timesheet-lucan.pdf to wages.
      checks: [{file: wages/timesheet-lucan.pdf}, {file: timesheet-lucan.pdf, exists: false}]
    - request: Move timesheet-sunniva.pdf to where it belongs.
      subtasks:
      - agent: system
        calls:
        - think: Timesheets are filed in the folder wages.
          move: {source: timesheet-sunniva.pdf, target: wages/}
      answer: I moved timesheet-sunniva.pdf to wages.
      checks: [{file: wages/timesheet-sunniva.pdf}, {file: timesheet-sunniva.pdf, exists: false}]
  notice-heading:
    now: 2026-03-02 09:00
    correction: Start every notice with the heading "Tenant Bulletin".
    files:
      meters.txt: The meters are in the cellar
    demonstrations:
    - request: Write a notice, water.docx, saying the water is off on Thursday.
      subtasks:
      - agent: word
        calls:
        - think: A notice starts with the heading Tenant Bulletin.
          create_document: {path: water.docx, text: "# Tenant Bulletin\nThe water is off on Thursday."}
      answer: I created water.docx.
      checks: [{file: water.docx, has: [Tenant Bulletin, Thursday]}]
    - request: 'Create the notice bikes.docx: Bicycles must be kept in the shed.'
      subtasks:
      - agent: word
        calls:
        - think: A notice starts with the heading Tenant Bulletin.
          create_document: {path: bikes.docx, text: "# Tenant Bulletin\nBicycles must be kept in the shed."}
      answer: I created bikes.docx.
      checks: [{file: bikes.docx, has: [Tenant Bulletin, shed]}]
  screen-format:
    now: 2026-03-02 09:00
    correction: That won't display, anything for the lobby screen has to be a PNG.
    files:
      menu.pdf: Soup of the day
      events.pdf: Quiz night on Friday
    demonstrations:
    - request: Convert menu.pdf for the lobby screen.
      subtasks:
      - agent: ocr_pdf
        calls:
        - think: For the lobby screen, convert it to a PNG.
          convert: {path: menu.pdf, target: menu.png}
      answer: I converted menu.pdf to menu.png.
      checks: [{file: '*menu*.png'}]
    - request: Save events.pdf in the format for the lobby screen.
      subtasks:
      - agent: ocr_pdf
        calls:
        - think: For the lobby screen, convert it to a PNG.
          convert: {path: events.pdf, target: events.png}
      answer: I converted events.pdf to events.png.
      checks: [{file: '*events*.png'}]
successes:
  now: 2026-03-02 09:00
  files:
    paint.xlsx: |
      Colour | Tins
      Ochre | 17
      Slate | 26
    rules.docx: The garden closes at dusk.
    calendar/me.ics: |
      title | start | end
      Gym | 2026-03-09 12:00 | 2026-03-09 13:00
  demonstrations:
  - request: Add up the Tins in paint.xlsx.
    subtasks:
    - agent: excel
      calls:
      - think: Sum Tins over all rows.
        query: {source: paint.xlsx, aggregate: [{function: sum, column: Tins}]}
    answer: The total is $r1.
    checks: [{has: ['43']}]
  - request: Schedule a roof survey on 2026-03-10 from 10:00 to 10:45.
    subtasks:
    - agent: calendar
      calls:
      - think: Create an event in the user's calendar.
        create_event: {title: Roof survey, start: '2026-03-10 10:00', end: '2026-03-10 10:45'}
    answer: I added Roof survey on 2026-03-10 10:00.
    checks: [{file: calendar/me.ics, has: [roof survey, '2026-03-10 10:00', '2026-03-10 10:45']}]
  - request: Email lucan@larkspur.example that the ladder is back.
    subtasks:
    - agent: email
      calls:
      - think: Send one mail to lucan@larkspur.example.
        send_mail: {to: [lucan@larkspur.example], subject: Ladder, body: The ladder is back.}
    answer: I sent the mail to lucan@larkspur.example.
    checks: [{file: emails/lucan/*, has: [ladder], lacks: [Estates Office, oswin, petronel]}]
  - request: In rules.docx, replace dusk with midnight.
    subtasks:
    - agent: word
      calls:
      - think: Replace the old text, dusk, with the new, midnight.
        replace_text: {path: rules.docx, old: dusk, new: midnight}
    answer: I replaced dusk with midnight.
    checks: [{file: rules.docx, has: [closes at midnight]}]

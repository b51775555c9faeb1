# English words that can stand for each other. They only widen what a learned wording explains: a
# word that is neither here nor in the wording sends the request to the team. Articles are ignored
# inside phrases. A word's first listing is its main sense.

articles: [a, an, the]

# They change nothing in any request.
filler: [
  please, pls, plz, kindly, thanks, thank you, many thanks, thx, cheers, hi, hello, hey,
  morning all, ok, okay, just, simply, quickly, quick, now, right now, can you, could you,
  would you, will you, can we, could we, would you mind, do you mind, are you able to,
  any chance you could, any chance you can, is it possible to, would it be possible to, be able to,
  for me, for us, from me, i need to, i want to, i'd like to, i would like to, we need to,
  i need you to, i want you to, i'd like you to, i would like you to, let's, go ahead and, help me,
  my, our, my own, it, its, it's, it'll, this, that, that's, these, those, them, all, all of, whole,
  entire, there, there's, there is, so, so that, so it, does, here's, here is, i'm, i am,
  you'll find, of its own, $, £, €, quick question, quick one, one quick thing, good morning,
  morning, thanks in advance, thanks a lot, if you can, if you could, if you would,
  if you don't mind, if possible, when you can, when you get chance, when you have moment,
  when you get moment, do me favour and, for me please, following, existing, current, currently,
  whole of, then please, asap, right away, straight away, as follows, like so, it is, which is,
  that is, that's all, i'd be grateful if you could, i was wondering if you could,
  i wonder if you could, mind, would you be able to, be so kind as to, can someone, first of all,
  can you do that, could you do that, appears,
]

# They ask for an outcome, so no verb is needed, or only a participle.
wishes: [
  i need, i want, i'd like, i would like, we need, we want, i'd love, can i have, could i have,
  can i get, could i get, can we have, let's have, let's get, can you get, could you get, get it,
  any chance you could get, please get, need, can go, has to go, is to be, put me down for, have it,
  needs, needs to, need to, needs to be, need to be, has to be, must be, should be, should now be,
  ought to be, should go, needs to go, should get, should have, belongs, make sure, any chance of,
  any chance you could have, goes, it goes, should end up, should live, ought to go, must go,
  has to, have to, i'm after, i am after, to show, to read, to say, needs to show, should show,
  should now read, is now, are now, want, to go, is to go,
]

joins: [",", ".", ";", "?", "!", then, and then, after that, afterwards]
pauses: [":", "/", "(", ")", "=", "–", "—"]

# Parts of a verb that may stand apart from it: "take Ann out".
particles: [up, down, out, off, away, over, together, aside]

# How a value relates to the work.
links:
  and: [and]
  to: [
    to, into, onto, over to, over into, across to, across into, goes to, going to, "-", "->", "→",
    over onto, away into, through to,
  ]
  from: [from, out of, based on]
  with: [
    with, containing, contains, has, have, gives, giving, stating, states, showing, shows, holding,
    holds, which gives, which shows,
  ]
  of: [
    of, for, belonging to, relating to, corresponding to, matching, where, whose, that belongs to,
    belongs to, against,
  ]
  at: [
    in, on, at, as, inside, within, throughout, across, according to, "@", as per, held in,
    stored in, kept in, sitting in, appearing in, takes place on, all through, all over, happens on,
    happens at,
  ]
  using: [using]
  under: [under]
  by: [by]
  every: [every, each, any]
  whose: ["'s", "'"]
  is: [
    is, are, to be, will be, called, named, call it, name it, with name, under name, listed,
    contained, found, recorded, shown, given, marked, labelled, labeled, tagged, categorised,
    categorized, entered, stored, filed, classed, classified, equal to, equals, that says,
    which says, bearing, with file name, under file name, with filename, call attachment, name pdf,
    call pdf, name file, call file, lists,
  ]

# Reaching for something is part of any job, so these need not be learned.
look: [
  find, look up, look in, look at, look through, look for, look, have look in, have look at, search,
  locate, open, open up, go to, go into, go through, take, get, grab, pull, pull out, pull up,
  fetch, read, use, check, dig out, pick out, lift, work out, figure out, calculate, compute,
  take look at, take look in, take look, look into, scan, run through, go over, head to, retrieve,
  bring up, dig up, dig into, track down, select, pick, consult, check out,
]

# Their -ing and -ed forms count too.
acts:
  ask: [
    what, what's, whats, which, tell me, show, show me, give me, get me, let me know, list, display,
    report, report back, read out, read me, read off, query, remind me, do you know, can you get me,
    could you get me, please get me, do we have down, have we got, do we have, i need to know,
    i want to know, i'd like to know, i would like to know, find out, tell us, read back, return,
    quote, says, i'd like to see, can i see, may i have, what do we have, what does, do you have,
    got, confirm, let me have, what do, say, down for,
    what do i have, what have i got,
  ]
  sum: [
    sum, total, add up, add together, tally, tally up, tot up, total up, sum up, sum total,
    combined, grand total, overall, altogether, how much, comes to, come to, adds up to, add up to,
    in total, aggregate, how much do, how much did we spend, amount to, how much was spent,
    how much we spent,
  ]
  mean: [mean, average, avg, on average]
  count: [count, how many, number of, count up]
  highest: [highest, largest, biggest, greatest, maximum, max]
  lowest: [lowest, smallest, minimum, min]
  sort: [sort, order, reorder, arrange, rank]
  descending: [
    descending, decreasing, descending order, highest first, largest first, biggest first,
    high to low, highest to lowest, largest to smallest, from highest to lowest,
    from largest to smallest, from high to low,
  ]
  ascending: [
    ascending, increasing, ascending order, lowest first, smallest first, low to high,
    lowest to highest, smallest to largest, from lowest to highest, from smallest to largest,
    from low to high,
  ]
  create: [
    create, make, write, put, save, record, note, jot, store, place, produce, generate, prepare,
    build, extract, export, pop, stick, drop, paste, type, write up, write down, note down,
    jot down, put down, draw up, set up, put together, start, reproduce, recreate, rebuild,
    transcribe, fill, state, import, type up, type out, write out, knock up, whip up, spin up,
    output, dump, load, capture, compose, report,
  ]
  add: [
    add, append, insert, put, enter, write, record, log, note, jot, include, pop, stick, type,
    key in, list, tack, tack on, write down, note down, jot down, put down, create row,
    create new row, make new row, new row, new entry, new line, new record, new item, extra row,
    extra line, another row, another line, one more row, one more line, fill in, fill, register,
    slot in, next row, next empty row, next free row, first empty row, fresh row, fresh line,
    capture, input, create entry, create line, create record, make entry, make row, start new row,
  ]
  book: [
    create event, create, make, book, schedule, add, put, enter, pop, stick, put down, set up,
    block, block out, block off, pencil, pencil in, reserve, set aside, slot in, plan, arrange,
    new event, new meeting, new appointment, new calendar event, new calendar entry, new entry,
    hold, log, insert, note, make room for, carve out, diarise, diarize, organise, organize,
  ]
  set: [
    set, update, change, edit, amend, correct, fix, modify, adjust, alter, overwrite, put, enter,
    write, record, make, fill in, type, key in, pop, stick, put down, should read, should say,
    input, reset, revise, reads, assign, give, log, note,
  ]
  replace: [
    replace, change, swap, switch, update, correct, fix, amend, alter, swap out, switch out, turn,
    instead of, rather than, in place of, should read, should say, should become, becomes, edit,
    modify, reword, rewrite, exchange, switch over, change over, find and replace,
    search and replace, do find and replace, do search and replace, run find and replace,
    find / replace, reads,
  ]
  delete: [
    delete, remove, erase, drop, get rid of, take out, take off, knock off, strike, strike off,
    strike out, cut out, cancel, call off, scrap, come out, come off, chuck, bin, ditch, wipe out,
    eliminate, purge, cross off, cross out, discard, scratch, axe,
  ]
  rename: [rename, change name of]
  move: [
    move, shift, relocate, transfer, reschedule, rebook, rearrange, push, bump, change, switch,
    update, put, place, pop, stick, drag, file away, put away, tuck away, move over, new time,
    new start, new slot, drop, tidy away, stash, store, shove, slide, shift over, bump over, amend,
    reslot, new date, new day, new date and time, new day and time, refile, shuffle, transfer over,
    switch over, change over, mv,
  ]
  forward: [forward, fwd, pass on, pass along, send on]
  copy: [copy, duplicate, copy over]
  convert: [
    convert, turn, export, save, make, create, generate, produce, print to pdf, transfer, print,
    render, output, transform,
  ]
  send: [
    send, mail, email, e-mail, message, write to, write email, write mail, write message, send off,
    drop email, drop note, send out, send over, shoot, fire off, ping, ping over, by email, by mail,
    via email, compose and send, write and send, drop, deliver, dispatch, get over, shoot over,
    shoot off, send on, mail over, email over, via mail, by e-mail, new email, new mail,
    new message, tell,
  ]

irregular: {
  send: sent, take: taken, write: written, make: made, build: built, stick: stuck, strike: struck,
  draw: drawn, rebuild: rebuilt,
}

# What the work is on. A workflow's tools, parameters and wordings say which of these it explains.
things:
  new: [new, fresh, brand new, separate]
  row: [
    row, rows, entry, entries, line, lines, record, records, items, table, data, details, listing,
    contents, rows and columns, tabular data,
  ]
  column: [column, field]
  end: [end, bottom]
  paragraph: [paragraph, new paragraph]
  figure: [
    figure, figures, value, values, new value, result, answer, cell, spending, spend, spent,
    we spent, did we spend, was spent, went on, expenses, costs, number, amount, sum spent,
    spendings, outgoings, charges, claims, purchases, transactions,
  ]
  text: [
    text, word, words, phrase, wording, sentence, everywhere, every time, each time, occurrence of,
    occurrences of, instance of, instances of, mention of, mentions of, reference to, references to,
    wherever it appears, wherever it occurs, all way through, all through, from start to finish,
    occurrences, instances, mentions, references, occurrence, instance, mention, anywhere,
    each time it appears, every time it appears, each time it comes up, wherever it comes up,
    wherever it shows up, everywhere it appears, everywhere it occurs, globally, use of, uses of,
    term, string, across board, start to finish, top to bottom, from top to bottom,
  ]
  event: [
    event, meeting, appointment, calendar, cal, diary, schedule, entry, slot, booking, agenda,
    calendar event, calendar entry, calendar item, session, block of time,
  ]
  moment: [day, date, time, day and time, date and time]
  mail: [mail, email, e-mail, message, note]
  attachment: [attachment, attachments, attach, attached, attaching, enclosed]
  outcome: [result, resulting, finished, version, output]
  person: [his, her, their, him, person, person's, they]

# The senses that the name of an agent or a tool, or a kind of parameter, brings with it.
implies:
  acts:move: [change_event]
  acts:replace: [update]
  acts:convert: [read_table]
  acts:copy: [read_table]
  things:row: [excel]
  things:column: [column]
  things:end: [add, append]
  things:paragraph: [append]
  things:figure: [query, update]
  things:new: [new_file, update]
  things:outcome: [new_file]
  things:moment: [day, time]
  things:person: [cell, person]

# Words for a file or a folder, with the endings that they mean.
containers:
  .xlsx .xlsm .csv .tsv: [
    spreadsheet, sheet, workbook, list, excel, excel file, excel sheet, excel spreadsheet,
    excel workbook,
  ]
  .docx .docm: [document, doc, word, word document, word doc, word file]
  .pdf: [pdf, pdf file, pdf document, pdf version, pdf copy, pdf format]
  /: [folder, directory]
  "*": [file]

# Other words for a parameter's label.
labels:
  subject: [subject, subj, subject line, titled, entitled, title, headed, heading, re, topic]
  body: [
    body, text, message, saying, say, says, reads, reading, should say, should read, message body,
    body text, content, body should say, body should read, text should say, message text,
    email body, contents, wording,
  ]
  title: [title, titled, entitled, name]
  to: [recipient, address]
  new: [
    new, should say, should read, should become, becomes, should now say, should now read, to say,
    to read, in its place,
  ]
  old: [
    old, instead of, rather than, in place of, wherever it says, where it says, wherever you see,
    anywhere you see, anywhere it says, everywhere it says, whenever it says, wherever it now says,
  ]
  minutes: [minutes, lasting, lasts, last, length, duration, long, takes, take, running, runs, run]
  end: [end, ending, ends, finishing, finishes, end time]
  start: [
    start, starting, starts, beginning, begins, begin, start time, kicking off, kicks off, kick-off,
  ]
  quantity: [quantity, qty, units, pieces, pcs, x, count]
  price: [
    price, priced, unit price, cost, costing, each, apiece, per unit, unit cost, price each, costs,
  ]

# A run that was asked for with one of these made a decision, which its calls do not show.
conditions: [
  if, unless, whether, when, whenever, otherwise, else, provided, providing, assuming, depending,
  until, once, in case, as long as,
]

# Like all the words above, these are never taken as part of a value that is not in quotes.
reserved: [
  not, "no", never, none, nothing, nobody, without, except, excluding, but, or, nor, only, also,
  too, both, either, neither, other, another, instead, again, twice, some, more, less, fewer, most,
  least, than, per, about, before, after, above, below, between, first, next, previous, same,
  everyone, everybody, everything, anyone, someone, me, us, you, i, we, he, she, do, did, was, were,
  should, maybe, don't, why, how, who, today, tonight, for me to, row under, line under, cell under,
  entry under, which row, what row, which line, what line, which cell, what cell, which column,
  what column, recurring, repeating, tentative, private, blank, empty, header, headers, border,
  borders, formula, formulas, formatting, chart, comment, filter, columns, cells, sheets, totals,
  files, documents, folders, events, meetings, mails, emails, cc, bcc, draft, row number,
  line number, which of,
]

# A mail or a document may hold these without any model's judgement.
courtesies: [dear, regards, best regards, kind regards, best, best wishes, here, here's, you, your]

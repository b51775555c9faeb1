# Model-written demonstrations on invented files: work for the Excel agent alone.
now: 2026-04-13 09:00
files:
  stock.xlsx: |
    Item | Shelf | Count | Price
    Hinge | A | 40 | 2.5
    Bolt | B | 310 | 0.2
    Clamp | A | 12 | 7
    Washer | C | 0 | 0.1
  rentals.xlsx: |
    Bike | Station | Hours | Fee
    Tandem | Harbour | 3 | 36
    Cargo | Park | 5 | 45
    Racer | Harbour | 2 | 30
    Folding | Museum | 8 | 48
  choir.xlsx: |
    Singer | Voice | Years | Dues
    Odile | Alto | 6 | paid
    Bram | Bass | 2 | open
    Teuta | Alto | 11 | open
    Lasse | Tenor | 4 | paid
  farm/harvest.csv: |
    Field | Crop | Tonnes
    North | Barley | 18
    Mill | Oats | 9
    River | Barley | 24
demonstrations:
- request: What is the total Fee in rentals.xlsx?
  subtasks:
  - agent: excel
    calls:
    - think: Sum Fee over all rows.
      query: {source: rentals.xlsx, aggregate: [{function: sum, column: Fee}]}
  answer: The total fee is $r1.
  checks: [{has: [159]}]
- request: How many tonnes of Barley were brought in altogether?
  subtasks:
  - agent: excel
    calls:
    - think: Keep rows where Crop is Barley, then sum Tonnes.
      query: {source: farm/harvest.csv, where: [{column: Crop, value: Barley}], aggregate: [{function: sum, column: Tonnes}]}
  answer: $r1 tonnes of Barley were brought in.
  checks: [{has: [42]}]
- request: Give me the average of Years in choir.xlsx.
  subtasks:
  - agent: excel
    calls:
    - think: The average is the mean of Years.
      query: {source: choir.xlsx, aggregate: [{function: mean, column: Years}]}
  answer: The average is $r1 years.
  checks: [{has: [5.75]}]
- request: Work out the median Price in stock.xlsx.
  subtasks:
  - agent: excel
    calls:
    - think: Take the median of Price.
      query: {source: stock.xlsx, aggregate: [{function: median, column: Price}]}
  answer: The median price is $r1.
  checks: [{has: [1.35]}]
- request: How many singers in choir.xlsx are Alto?
  subtasks:
  - agent: excel
    calls:
    - think: Keep rows where Voice is Alto, then count them.
      query: {source: choir.xlsx, where: [{column: Voice, value: Alto}], aggregate: [{function: count, column: Singer}]}
  answer: $r1 singers are Alto.
  checks: [{has: [2 singers]}]
- request: Which bike in rentals.xlsx has the highest Fee?
  subtasks:
  - agent: excel
    calls:
    - think: Sort by Fee, highest first, and keep one row.
      query: {source: rentals.xlsx, sort_by: Fee, descending: true, limit: 1}
  answer: Folding has the highest fee, 48.
  checks: [{has: [Folding]}]
- request: Who has sung with us for the fewest years?
  subtasks:
  - agent: excel
    calls:
    - think: Sort by Years, lowest first, and keep one row.
      query: {source: choir.xlsx, sort_by: Years, descending: false, limit: 1}
  answer: Bram has the fewest years, 2.
  checks: [{has: [Bram]}]
- request: Look up the Count of Clamp in stock.xlsx.
  subtasks:
  - agent: excel
    calls:
    - think: Keep the row where Item is Clamp.
      query: {source: stock.xlsx, where: [{column: Item, value: Clamp}], columns: [Count]}
  answer: The count of Clamp is $r1.
  checks: [{has: [12]}]
- request: List the bikes in rentals.xlsx that were out for more than 4 Hours.
  subtasks:
  - agent: excel
    calls:
    - think: Keep rows where Hours is above 4.
      query: {source: rentals.xlsx, where: [{column: Hours, value: 4, op: ">"}], columns: [Bike]}
  answer: The bikes are $r1.
  checks: [{has: ["Cargo, Folding"]}]
- request: Save the rows of stock.xlsx with a Count below 20 as reorder.xlsx.
  subtasks:
  - agent: excel
    calls:
    - think: Keep rows where Count is below 20 and save them as reorder.xlsx.
      query: {source: stock.xlsx, where: [{column: Count, value: 20, op: "<"}], save_as: reorder.xlsx}
  answer: I saved 2 rows as reorder.xlsx.
  checks: [{file: reorder.xlsx, has: [Clamp, Washer], lacks: [Bolt]}]
- request: Total the Fee for each Station in rentals.xlsx into a new file, stations.xlsx.
  subtasks:
  - agent: excel
    calls:
    - think: Group by Station, sum Fee and save as stations.xlsx.
      query: {source: rentals.xlsx, group_by: [Station], aggregate: [{function: sum, column: Fee}], save_as: stations.xlsx}
  answer: I saved the totals as stations.xlsx.
  checks: [{file: stations.xlsx, has: [Harbour | 66]}]
- request: Change the Price of Hinge to 2.8 in stock.xlsx.
  subtasks:
  - agent: excel
    calls:
    - think: "Update the row where Item is Hinge: Price becomes 2.8."
      update_rows: {path: stock.xlsx, where: [{column: Item, value: Hinge}], set: [{column: Price, value: 2.8}]}
  answer: The price of Hinge is now 2.8.
  checks: [{file: stock.xlsx, has: [Hinge | A | 40 | 2.8]}]
- request: Bram has settled up, so update his Dues to paid in choir.xlsx.
  subtasks:
  - agent: excel
    calls:
    - think: "Update the row where Singer is Bram: Dues becomes paid."
      update_rows: {path: choir.xlsx, where: [{column: Singer, value: Bram}], set: [{column: Dues, value: paid}]}
  answer: Bram's dues are now paid.
  checks: [{file: choir.xlsx, has: [Bass | 2 | paid, 11 | open]}]
- request: Raise every Fee in rentals.xlsx by 10%.
  subtasks:
  - agent: excel
    calls:
    - think: "Update all rows: Fee becomes Fee times 1.1."
      update_rows: {path: rentals.xlsx, where: [], set: [{column: Fee, expression: Fee * 1.1}]}
  answer: I raised every fee by 10%.
  checks: [{file: rentals.xlsx, has: [39.6, 52.8]}]
- request: Put 25 in cell C4 of stock.xlsx.
  subtasks:
  - agent: excel
    calls:
    - think: Set cell C4 to 25.
      set_cells: {path: stock.xlsx, cells: [{cell: C4, value: 25}]}
  answer: Cell C4 is now 25.
  checks: [{file: stock.xlsx, has: [Clamp | A | 25]}]
- request: "Add a row to stock.xlsx: Rivet, shelf B, count 90, price 0.3."
  subtasks:
  - agent: excel
    calls:
    - think: Add one row, in the order Item, Shelf, Count, Price.
      add_rows: {path: stock.xlsx, rows: [[Rivet, B, 90, 0.3]]}
  answer: I added Rivet to stock.xlsx.
  checks: [{file: stock.xlsx, has: [Rivet | B | 90 | 0.3]}]
- request: Record 14 tonnes of Rye from the Orchard field at the end of the harvest sheet.
  subtasks:
  - agent: excel
    calls:
    - think: Add one row, in the order Field, Crop, Tonnes.
      add_rows: {path: farm/harvest.csv, rows: [[Orchard, Rye, 14]]}
  answer: I added Orchard to farm/harvest.csv.
  checks: [{file: farm/harvest.csv, has: [Orchard | Rye | 14]}]
- request: Remove Lasse from choir.xlsx.
  subtasks:
  - agent: excel
    calls:
    - think: Delete the row where Singer is Lasse.
      delete_rows: {path: choir.xlsx, where: [{column: Singer, value: Lasse}]}
  answer: I removed Lasse from choir.xlsx.
  checks: [{file: choir.xlsx, has: [Teuta], lacks: [Lasse]}]
- request: Delete all rows of rentals.xlsx whose Hours are under 4.
  subtasks:
  - agent: excel
    calls:
    - think: Delete rows where Hours is below 4.
      delete_rows: {path: rentals.xlsx, where: [{column: Hours, value: 4, op: "<"}]}
  answer: I deleted 2 rows from rentals.xlsx.
  checks: [{file: rentals.xlsx, has: [Cargo], lacks: [Tandem, Racer]}]
- request: Take out row 3 of stock.xlsx.
  subtasks:
  - agent: excel
    calls:
    - think: Delete sheet row 3.
      delete_rows: {path: stock.xlsx, rows: [3]}
  answer: I deleted row 3.
  checks: [{file: stock.xlsx, has: [Hinge], lacks: [Bolt]}]
- request: Add a column Value to stock.xlsx that is Count times Price.
  subtasks:
  - agent: excel
    calls:
    - think: Add a column, worked out for each row.
      add_column: {path: stock.xlsx, name: Value, expression: Count * Price}
  answer: I added the column Value.
  checks: [{file: stock.xlsx, has: [Price | Value, 7 | 84]}]
- request: Drop the Dues column from choir.xlsx.
  subtasks:
  - agent: excel
    calls:
    - think: Delete the whole column Dues.
      delete_columns: {path: choir.xlsx, columns: [Dues]}
  answer: I deleted the column Dues.
  checks: [{file: choir.xlsx, has: [Years], lacks: [Dues]}]
- request: Sort rentals.xlsx by Hours, from most to least.
  subtasks:
  - agent: excel
    calls:
    - think: Sort the file by Hours, descending.
      sort_rows: {path: rentals.xlsx, by: Hours, descending: true}
  answer: I sorted rentals.xlsx by Hours.
  checks: [{file: rentals.xlsx, has: [Fee Folding]}]
- request: Put choir.xlsx in alphabetical order of Singer.
  subtasks:
  - agent: excel
    calls:
    - think: Sort the file by Singer, ascending.
      sort_rows: {path: choir.xlsx, by: Singer, descending: false}
  answer: I sorted choir.xlsx by Singer.
  checks: [{file: choir.xlsx, has: [Dues Bram]}]
- request: Have the Shelf and Price columns of stock.xlsx trade places.
  subtasks:
  - agent: excel
    calls:
    - think: Swap the columns Shelf and Price.
      swap: {path: stock.xlsx, columns: [Shelf, Price]}
  answer: I swapped Shelf and Price.
  checks: [{file: stock.xlsx, has: [Item | Price | Count | Shelf]}]
- request: Start a spreadsheet keys.xlsx with the columns Door and Holder; Cellar goes to Odile and Attic to Bram.
  subtasks:
  - agent: excel
    calls:
    - think: Create a sheet, with the header first.
      create_sheet: {path: keys.xlsx, table: [[Door, Holder], [Cellar, Odile], [Attic, Bram]]}
  answer: I created keys.xlsx.
  checks: [{file: keys.xlsx, has: [Attic | Bram]}]

// Which rows of a file are its data. In these files " / " ends a line.
import assert from "node:assert/strict";
import { csv, read } from "./read.ts";

const table = (text, options?) => csv(`${text.replaceAll(" / ", "\n")}\n`, options);
const shown = ({ rows }) => rows.map((row) => row.join()).join(" / ");

/** The file, the rows that it gives with nothing in doubt, and what a note must say. */
const CERTAIN = {
  "lone decimals": ["price / 1,5 / 2,25", "1.5 / 2.25"],
  "lone text": ["note / plain / a; b / other", "plain / a; b / other"],
  "an empty corner": [",name / x,Ash / y,Bo", "x,Ash / y,Bo"],
  "an unnamed column": ["name,,city / Ann,x,Rome / Bob,y,Oslo", "Ann,x,Rome / Bob,y,Oslo"],
  "years as names": ["Output / land,2020,2021 / Peru,1.5,2 / Chad,3,4", "Peru,1.5,2 / Chad,3,4", /starts on line 2/],
  "days as names": ["k,2025-01-31,2025-02-28 / a,5,6 / b,7,8", "a,5,6 / b,7,8"],
  "counts as names": ["k,1,2,3 / a,5,6,9 / b,7,8,1", "a,5,6,9 / b,7,8,1"],
  "rates as names": ["k,10%,25% / a,5,6 / b,7,8", "a,5,6 / b,7,8"],
  "no header": ["1,Ash / 2,Bo", "1,Ash / 2,Bo", /no header/],
  "a wide title": ["Sales,,Draft / k,m,n / a,1,2", "a,1,2", /skipped/],
  "details and a gap": ["Exported,2025-01-31 /  / k,v / a,1 / b,2", "a,1 / b,2", /line 3/],
  "details in words": ["Bank,Acme / Holder,Jo /  / who,v / a,5 / b,6", "a,5 / b,6", /line 4/],
  "details with no gap": ["Report,Stock / By,Ann / item,qty / a,4 / b,5", "a,4 / b,5", /line 3/],
  "a detail with a number": ["Invoice,1042 / k,v / a,4 / b,5", "a,4 / b,5", /line 2/],
  "details by their keys": ["Store,Leeds / Manager,Ann / fruit,kg / a,4 / b,5", "a,4 / b,5", /line 3/],
  "details in German": ["Lieferant;Hahn / Bestellnr.;4711 / Artikel;Menge / a;4 / b;5", "a,4 / b,5", /line 3/],
  "details over days": ["Name,Ann / Team,Sales / day,km / 2025-01-02,4", "2025-01-02,4", /line 3/],
  "details as wide as the table": ["Stock / Period:,Jan,2025 / k,m,n / a,1,2 / b,3,4", "a,1,2 / b,3,4", /line 3/],
  "details that hold numbers": [
    "Holder,Jo / Account,1234 / Balance,50.25 /  / k,m,n / a,1,2 / b,3,4",
    "a,1,2 / b,3,4",
    /line 5/,
  ],
  "one line with a year in it": ["12,2000,2019", "12,2000,2019", /no header/],
  "one line with a word in it": ["Ash,12.5,3", "Ash,12.5,3", /no header/],
  "a header in two rows": [
    ",Q1,,Q2, / who,plan,sold,plan,sold / a,1,2,3,4 / b,5,6,7,8",
    "a,1,2,3,4 / b,5,6,7,8",
    /joins/,
  ],
  "years below groups": [
    "k,Sales,,Cost, / ,2024,2025,2024,2025 / a,1,2,3,4 / b,5,6,7,8",
    "a,1,2,3,4 / b,5,6,7,8",
    /joins/,
  ],
  "days below names": ["k,Actual,Plan / ,2025-01-31,2025-02-28 / a,5,6 / b,7,8", "a,5,6 / b,7,8", /joins/],
  "thousands below the header": ["k,m,n / ,$000,£'000 / a,5,6 / b,7,8", "a,5,6 / b,7,8", /units/],
  "rows that count": ["x,y,z / 1,2,3 / 4,5,6 / 7,8,9", "1,2,3 / 4,5,6 / 7,8,9"],
  "a gap after every row": ["k,m,n /  / a,x,1 /  / b,y,2 /  / c,,4", "a,x,1 / b,y,2 / c,,4"],
  "R's row labels": ['"k","n" / "1","a",5 / "2","b",NA', "1,a,5 / 2,b,"],
  "stray quotes": ['who\tn / "Big Al" Smith\t1', '"Big Al" Smith,1'],
  "backslashes": ['k,v / a,"5\\" nail, long" / b,"C:\\\\"', 'a,5" nail, long / b,C:\\'],
  "a path that ends in a backslash": ['k,v / a,"C:\\dir\\" / b,"x"', "a,C:\\dir\\ / b,x"],
  "text kept from a spreadsheet": ['k,v / a,="007" / b,"=""012"""', "a,007 / b,012"],
  "quoted spaces": ['a,b / " x\r\ny ",1', " x\r\ny ,1", /keeps the spaces/],
  "an address": ['k,to / 1,"Elm St, 4\nRome"', "1,Elm St, 4\nRome"],
  "a short row": ['a,b,c / "x\ny",1,2 / z,3', "x\ny,1,2 / z,3,", /Line 4/],

  "a total with a rate": ["k,n,rate / a,10,0.5 / b,30,0.1 / Total,40,0.2", "a,10,0.5 / b,30,0.1", /Left out/],
  "a bare total with a mean": ["k,n,age / a,10,20 / b,30,25 / ,40,22.5", "a,10,20 / b,30,25", /Left out/],
  "a total of one": ["k,n / a,5 / b,0 / Total,5", "a,5 / b,0", /Left out/],
  "a total of rounded shares": [
    "k,p / a,33.3% / b,33.3% / c,33.3% / Total,100%",
    "a,0.333 / b,0.333 / c,0.333",
    /Left out/,
  ],
  "a total that shows the mark": ["k;n / a;1.200 / b;2.700 / Summe;3.900,00", "a,1200 / b,2700", /Left out/],
  "a label in the second column": ["d,k,v / 1,x,10.5 / 2,y,20 / ,Razem,30.5", "1,x,10.5 / 2,y,20", /Razem/],
  "any word under days": [
    "d,v / 2025-01-02,10.5 / 2025-01-03,20 / Barcha,30.5",
    "2025-01-02,10.5 / 2025-01-03,20",
    /Barcha/,
  ],
  "one subtotal": ["k,v / a,100 / b,50 / Subtotal,150 / c,30 / Total due,180", "a,100 / b,50 / c,30", /2 rows/],
  "a pivot table": [
    "r,k,v / E,a,10 / E,b,15 / E Total,,25 / W,c,7 / W Total,,7 / Grand Total,,32",
    "E,a,10 / E,b,15 / W,c,7",
    /3 rows/,
  ],
  "bare subtotals": ["k,v / a,10 / b,15 / ,25 / c,7 / d,11 / ,18 / ,43", "a,10 / b,15 / c,7 / d,11", /3 rows/],
  "a film in a total": [
    "k,v / Up,10 / Total Recall,17 / Jaws,5 / Total,32",
    "Up,10 / Total Recall,17 / Jaws,5",
    /line 5/,
  ],
  "a remark": ["k,m,v / a,x,1 / b,y,2 /  / Printed for Cy", "a,x,1 / b,y,2", /remark/],
  "a film": [
    "k,year,n / Alien,1979,1 / Up,2009,0 / Total Recall,1990,1",
    "Alien,1979,1 / Up,2009,0 / Total Recall,1990,1",
  ],
  "a firm": ["k,n / BP,120 / Total,7 / Shell,85", "BP,120 / Total,7 / Shell,85"],
  "a product": ["k,n / Soap,12 / Sum 41,3 / Colgate Total,99", "Soap,12 / Sum 41,3 / Colgate Total,99"],
  "a filling station": [
    "shop,day,n / Total,mon,12 / BP,tue,40 / Esso,wed,9 / Total,thu,17",
    "Total,mon,12 / BP,tue,40 / Esso,wed,9 / Total,thu,17",
  ],
  "drawn lines": ["k,v / ---,--- / a,10 / b,25 / ====,==== / Gesamtumsatz,35", "a,10 / b,25", /Gesamtumsatz/],
  "a closing balance": ["d,k,v / 1,a,5 / 2,b,7 / Closing balance:,12.50", "1,a,5 / 2,b,7", /remark/],
  "a supplier": ["k,by,n / a,BP,12 / b,Esso,4 / c,Total,99", "a,BP,12 / b,Esso,4 / c,Total,99"],
  "a small total after its key": ["r,k,n / N,a,1 / N,b,2 / N,Total,3", "N,a,1 / N,b,2", /line 4/],
  "total as a kind of loss": [
    "id,loss,n / 1,part,70 / 2,total,21 / 3,part,86 / 4,part,80 / 5,total,18 / 6,total,36 / 7,part,51 / 8,total,44",
    "1,part,70 / 2,total,21 / 3,part,86 / 4,part,80 / 5,total,18 / 6,total,36 / 7,part,51 / 8,total,44",
  ],
  "a sum by chance": ["k,n / a,100 / b,200 / c,300", "a,100 / b,200 / c,300"],
  "a first row that is a sum by chance": ["k,n / a,100 / b,50 / c,30 / d,20", "a,100 / b,50 / c,30 / d,20"],
  "a mean by chance": ["k,n / N,3 / S,7 / All,5", "N,3 / S,7 / All,5"],
  "sums that repeat": ["k,n / a,10 / b,20 / c,30 / d,10 / e,20 / f,30", "a,10 / b,20 / c,30 / d,10 / e,20 / f,30"],
  "a missing note beside a round sum": ["k,m,n / a,x,10 / b,y,20 / c,,30 / d,z,5", "a,x,10 / b,y,20 / c,,30 / d,z,5"],
  "a roster whose first member has no figure": [
    "k,n / Ann, / Bo,7 / Cy,9 / Di, / Ed,4 / Flo,8",
    "Ann, / Bo,7 / Cy,9 / Di, / Ed,4 / Flo,8",
  ],
  "ids whose first has no figure": [
    "k,n / S9, / S4,7 / S12,9 / S3, / S8,4 / S1,8",
    "S9, / S4,7 / S12,9 / S3, / S8,4 / S1,8",
  ],
  "rows with no figures": [
    "k,m,n / a,1,2 / b,, / c,3,4 / d,5,6 / e,, / f,7,8",
    "a,1,2 / b,, / c,3,4 / d,5,6 / e,, / f,7,8",
  ],
  "a category whose rows may have no figure": [
    "k,n / rain, / rain,20 / sun,21 / sun, / sun,26 / fog,27",
    "rain, / rain,20 / sun,21 / sun, / sun,26 / fog,27",
  ],
  "a missing figure below a missing name": ["k,n / a,20 / ,14 / b, / c,10 / d,23", "a,20 / ,14 / b, / c,10 / d,23"],
  "a last row of a category that is a sum by chance": ["k,n / x,10 / x,16 / x,14 / x,40", "x,10 / x,16 / x,14 / x,40"],
  "tiny figures": ["k,p / a,4e-5 / b,3e-5 / c,9e-5 / d,2e-5", "a,0.00004 / b,0.00003 / c,0.00009 / d,0.00002"],
  "a missing name beside a figure that is near a sum": [
    "k,m,n / a,30,7 / b,71,9 / ,100,7 / c,5,6",
    "a,30,7 / b,71,9 / ,100,7 / c,5,6",
  ],
  "one name at both ends": ["k,m,n / a,x,120 / b,y, / a,z,45", "a,x,120 / b,y, / a,z,45"],
  "lines of stars": ["k,n / ****,**** / a,1 / b,2 / ****,****", "a,1 / b,2"],
  "a line above the remarks": ["k,n / a,10 / b,25 / Insgesamt,35 / ______ / Stand: Mai", "a,10 / b,25", /Insgesamt/],
  "a balance below the days": [
    "d,k,n,c / 2025-01-02,a,5,EUR / 2025-01-03,b,7,EUR / Kontostand,,912,EUR",
    "2025-01-02,a,5,EUR / 2025-01-03,b,7,EUR",
    /Kontostand/,
  ],
  "an old balance below the days": [
    "d;v;n / 13.01.2025;13.01.2025;5 / 14.01.2025;14.01.2025;7 / Alter Kontostand;1.000,00 EUR",
    "2025-01-13,2025-01-13,5 / 2025-01-14,2025-01-14,7",
    /Kontostand/,
  ],
  "a balance that is an entry": [
    "k,n / Balance transfer,5 / Opening Balance Equity,7 / New Balance 574,90 / New Balance,4",
    "Balance transfer,5 / Opening Balance Equity,7 / New Balance 574,90 / New Balance,4",
  ],
  "a status and a transfer": [
    "k,m,n / a,Balance due,5 / b,Übertrag,7 / c,Paid,4",
    "a,Balance due,5 / b,Übertrag,7 / c,Paid,4",
  ],
  "a last row named Max": ["k,n / Ann,5 / Bo,7 / Max,7", "Ann,5 / Bo,7 / Max,7"],
  "people named Max and Min": ["k,n / Ann,55 / Bo,71 / Max,58 / Min,64", "Ann,55 / Bo,71 / Max,58 / Min,64"],
  "a list of metrics": ["k,n / calls,900 / errors,31 / avg,21 / max,412", "calls,900 / errors,31 / avg,21 / max,412"],
  "a way to pay": [
    "k,how,n / a,Pix,30 / b,Saldo,70 / c,Pix,15 / d,Saldo,42",
    "a,Pix,30 / b,Saldo,70 / c,Pix,15 / d,Saldo,42",
  ],
  "a sentence about a balance": ["k,n / a,2 / Opening balance on screen,1", "a,2 / Opening balance on screen,1"],
  "a man named Davon": ["k,n / Al Ray,12 / Davon Reed,9 / Bo Li,4", "Al Ray,12 / Davon Reed,9 / Bo Li,4"],
  "a tax below a firm": ["k,n / a,900 / Total Gas,70 / Road tax,120", "a,900 / Total Gas,70 / Road tax,120"],
  "a tax below a count": ["k,n / a,900 / Order count,70 / Tax,120", "a,900 / Order count,70 / Tax,120"],
  "a count by title": ["k,n / a,8 / b,6 / c,9 / Count Dracula,3", "a,8 / b,6 / c,9 / Count Dracula,3"],
  "an average that equals the count": ["k,n / a,5 / b,9 / c,7 / Average,3", "a,5 / b,9 / c,7 / Average,3"],
  "prices that look like years": ["k,m,n / a,2000,2000 / b,150,90 / c,40,25", "a,2000,2000 / b,150,90 / c,40,25"],
  "scores that look like numbering": ["k,w,d,l / A,1,2,3 / A-,4,0,2 / B+,3,3,0", "A,1,2,3 / A-,4,0,2 / B+,3,3,0"],
  "stars with no comment": ["k,m / **,bad / ***, / ****,good", "**,bad / ***, / ****,good"],
  "a missing value below a cell of two lines": ['k,m,n / a,x,1 / b,"y / z",2 / c,,4', "a,x,1 / b,y\nz,2 / c,,4"],
  "later days below a gap": [
    "d,n,paid / 2025-01-13,5,x / 2025-01-14,7,y /  / 2025-02-13,9,",
    "2025-01-13,5,x / 2025-01-14,7,y / 2025-02-13,9,",
  ],
  "a missing value below a firm named Total": [
    "k,n,m / a,200,x / b,380,x / c,90,y / Total,210,y / d,60,",
    "a,200,x / b,380,x / c,90,y / Total,210,y / d,60,",
  ],
  "nothing but statistics": ["k,n / mean,5 / min,2 / max,7", "mean,5 / min,2 / max,7"],
  "a label past the last column": ["k,n / ,45,Grand total / a,30 / b,15", "a,30 / b,15", /Grand total/],
  "lines around the header": ["****,**** / k,n / ****,**** / a,1 / b,2", "a,1 / b,2", /line 2/],
  "the lines that psql draws": [" k | n  / ---+---- / a | 1 / b | 2 / (2 rows)", "a,1 / b,2", /remark/],
  "the lines that mysql draws": [
    "+---+---+ / | k | n | / +---+---+ / | a | 1 | / | b | 2 | / +---+---+ / 2 rows in set (0.00 sec)",
    "a,1 / b,2",
    /remark/,
  ],
  "a missing key": ["k,n / a,1 / b,2 / ,4", "a,1 / b,2 / ,4"],
  "a missing figure": ["k,n / a,1 / b,2 / c,", "a,1 / b,2 / c,"],
  "a row after a gap": ["k,n / a,1 / b,2 /  / c,2000 / d,4", "a,1 / b,2 / c,2000 / d,4"],
};

/** The file, the reason, the rows in doubt, and the rows after each fix. */
const DOUBTED = {
  "a total that does not add up": [
    "k,n / a,1 / b,2 / Total,7",
    /line 4 \("Total"\)/,
    [[3, 3]],
    "a,1 / b,2",
    "a,1 / b,2 / Total,7",
  ],
  "a total in any language": ["k,n / a,120 / b,85 / c,92 / Jami,297", /Jami/, [[4, 4]], "a,120 / b,85 / c,92"],
  "a round total in any language": [
    "k,n / a,150 / b,200 / c,250 / Jami,600",
    /Jami/,
    [[4, 4]],
    "a,150 / b,200 / c,250",
  ],
  "shares that come to the whole": [
    "k,p / a,50% / b,30% / c,20% / Jami,100%",
    /Jami/,
    [[4, 4]],
    "a,0.5 / b,0.3 / c,0.2",
  ],
  "a net sum above a tax": ["k,n / a,110.5 / b,20 / c,4 / Net,134.5 / Duty,9", /Net/, [[4, 4]]],
  "a closing balance among days": [
    "d,k,n / 2025-01-01,a,1000 / 2025-01-02,b,-20.5 / 2025-01-03,c,50 / 2025-01-31,Closing balance,1029.5",
    /line 5/,
    [[4, 4]],
  ],
  "an opening balance": [
    "d,k,n / 2025-01-01,Opening balance,1000 / 2025-01-02,a,-20.5 / 2025-01-03,b,50",
    /line 2 \("Opening balance"\) may be a balance/,
    [[1, 1]],
    "2025-01-02,a,-20.5 / 2025-01-03,b,50",
  ],
  "a balance for each day": [
    "d;k;n / 13/01/2025;a;5 / 13/01/2025;SALDO DO DIA;905 / 14/01/2025;b;7 / 14/01/2025;SALDO DO DIA;912",
    /may be a balance/,
    [[2, 2], [4, 4]],
    "2025-01-13,a,5 / 2025-01-14,b,7",
  ],
  "a repeated balance that the entries move": [
    "k,n / Saldo,912 / b,7 / Saldo,905 / a,5",
    /may be a balance/,
    [[1, 1], [3, 3]],
    "b,7 / a,5",
  ],
  "a last row named count": ["k,n / the,9 / of,7 / and,5 / count,3", /"count"/, [[4, 4]]],
  "a part with a capital": ["k,n / Nord,40 / Davon Frauen,12 / Süd,45", /Davon/, [[2, 2]], "Nord,40 / Süd,45"],
  "a part of another row": ["k,n / a,40 / of which b,12 / c,45 / Total,85", /of which/, [[2, 2]], "a,40 / c,45"],
  "statistics below the rows": [
    "k,n / a,10 / b,20 / c,45 / Mean,25 / Max,45",
    /only describe/,
    [[4, 4], [5, 5]],
    "a,10 / b,20 / c,45",
  ],
  "what follows an invoice's subtotal": [
    "k,price,n / a,100,100 / b,20,40 / c,5,20 / ,Subtotal,160 / ,Levy,12 / ,Paid,50",
    /"Levy", "Paid"/,
    [[4, 4], [5, 5]],
    "a,100,100 / b,20,40 / c,5,20",
  ],
  "a total in any language above other rows": [
    "k,m,n / a,120,80 / b,135,70 / c,150,91 / Jami,405,241 / Reja,400,250",
    /Jami/,
    [[4, 4]],
  ],
  "a total that counts each person once": [
    "k,reach,views,cost / ,410,535,60.5 / a,250,300,31 / b,200,225,19.5 / c,9,10,10",
    /line 2/,
    [[1, 1]],
    "a,250,300,31 / b,200,225,19.5 / c,9,10,10",
  ],
  "a summary below a gap": [
    "d,k,n / 2025-01-02,a,100 / 2025-01-03,b,250 / 2025-01-04,a,31 /  / ,a,131 / ,b,250",
    /may stand apart/,
    [[4, 4], [5, 5]],
    "2025-01-02,a,100 / 2025-01-03,b,250 / 2025-01-04,a,31",
  ],
  "shares below a total": ["k,m,n / a,40,100 / b,90,250 / Total,130,350 / % of total,0.27,0.73", /% of total/, [[
    3,
    3,
  ]]],
  "a bare row of means": ["k,m,n / a,4,100 / b,9,250 / c,5,31 / ,6,127", /line 5/, [[4, 4]]],
  "a mean with a name": ["k,n / a,100 / b,250 / c,31 / Class average,127", /Class average/, [[4, 4]]],
  "numbers below the names of columns": [
    "k,m,n / (1),(2),(3) / a,10,20 / b,41,52",
    /may go on/,
    [[1, 3]],
    "a,10,20 / b,41,52",
  ],
  "counts by group": [
    "r,k,n / E,a,10 / E,b,25 / E Count,,2 / W,c,20 / W,d,45 / W Count,,2 / Grand Count,,4",
    /3 rows/,
    [[3, 3], [6, 6], [7, 7]],
    "E,a,10 / E,b,25 / W,c,20 / W,d,45",
  ],
  "a narrow table above a wider one": [
    "k,Amount / a,100 / b,250 /  / who,m,n,o / c,1,2,3 / d,4,5,6",
    /above it, on line 1/,
    [[1, 2]],
    "c,1,2,3 / d,4,5,6",
    "a,100 / b,250",
  ],
  "a table of words below": [
    "k,n / a,1 / b,2 /  / who,role / x,cook / y,maid",
    /line 5/,
    [[3, 5]],
    "a,1 / b,2",
  ],
  "a whole above its parts": ["k,n / World,297 / a,120 / b,85 / c,92", /World/, [[1, 1]], "a,120 / b,85 / c,92"],
  "a total of hours": ["k,t / a,1:30 / b,2:00 / Total,3:30", /Total/, [[3, 3]], "a,01:30:00 / b,02:00:00"],
  "two named totals": ["k,n / a,10 / b,25 / Total sales,35 / c,4 / d,9 / Total costs,13", /2 rows/, [[3, 3], [6, 6]]],
  "an invoice": ["k,v / a,100 / b,50 / Subtotal,150 / VAT 20%,30 / Total,180", /VAT/, [[3, 3]], "a,100 / b,50"],
  "a count and a sum": ["id,k,v / 1,a,10 / 2,b,25 / 3,c,7 / 3,,42", /line 5/, [[4, 4]], "1,a,10 / 2,b,25 / 3,c,7"],
  "a firm in third place": ["rank,k,n / 1,BP,297 / 2,Esso,399 / 3,Total,313", /line 4/, [[3, 3]]],
  "a small bare sum": ["k,n / a,1 / b,1 / ,2", /line 4/, [[3, 3]], "a,1 / b,1"],
  "a statement of profit": [
    "k,n / a,10 / b,25 / Total revenue,35 / c,4 / d,9 / Total costs,13 / Profit,22",
    /revenue/,
    [[3, 3], [6, 6]],
    "a,10 / b,25 / c,4 / d,9 / Profit,22",
  ],
  "Total as a category": [
    "y,k,n / 2020,M,10 / 2020,F,12 / 2020,Total,22 / 2021,M,11 / 2021,F,13 / 2021,Total,24",
    /2 rows/,
    [[3, 3], [6, 6]],
    "2020,M,10 / 2020,F,12 / 2021,M,11 / 2021,F,13",
  ],
  "subtotals that only repeat a name": [
    "r,k,n / N,a,10 / N,b,15 / N,,25 / S,c,7 / S,,7 / W,d,4 / W,e,9 / W,,14 / ,,45",
    /3 rows from line 4 \("N", "S", "W"\)/,
    [[3, 3], [5, 5], [8, 8]],
    "N,a,10 / N,b,15 / S,c,7 / W,d,4 / W,e,9",
  ],
  "subtotals that look like any row": [
    "k,n / N,100 / N,200 / N,300 / S,50 / S,70 / S,120 / UK,420",
    /3 rows from line 4/,
    [[3, 3], [6, 6], [7, 7]],
    "N,100 / N,200 / S,50 / S,70",
  ],
  "subtotals above their parts": [
    "k;n / North;1.250,50 / a;1.000 / b;250,50 / South;18 / c;7 / d;11 / Total;1.268,50",
    /"North", "South"/,
    [[1, 1], [4, 4]],
    "a,1000 / b,250.5 / c,7 / d,11",
  ],
  "a round subtotal with its group's name": ["r,k,n / N,a,100 / N,b,200 / N,,300 / S,c,50", /"N"/, [[3, 3]]],
  "subtotals that are the same": ["r,n / N,100 / N,200 / N,300 / S,150 / S,150 / S,300", /2 rows/, [[3, 3], [6, 6]]],
  "subtotals of rounded figures": ["k,n / a,1204 / b,2311 / c,977 / N,4493 / d,733 / e,1150 / S,1883", /2 rows/, [[
    4,
    4,
  ], [7, 7]]],
  "a quarter that has no total yet": ["k,n / a,120 / b,135 / Q1,255 / c,110 / d,95 / Q2,205 / e,140", /Q2/, [[3, 3], [
    6,
    6,
  ]]],
  "a compact pivot table": ["k,n / E,350 / a,100 / b,250 / W,400 / a,400 / Grand Total,750", /"E", "W"/, [[1, 1], [
    4,
    4,
  ]], "a,100 / b,250 / a,400"],
  "a country above its regions and states": [
    "k,n / US,110025 / E,50010 / W,60015 / a,20005 / b,30005 / c,60015",
    /"US"/,
    [[1, 6]],
  ],
  "headings of sections": [
    "k,m,n / Fruit,, / a,1,10 / b,2,15 / Veg,, / c,3,7 / d,4,12",
    /"Fruit", "Veg"\) may only head/,
    [[1, 1], [4, 4]],
    "a,1,10 / b,2,15 / c,3,7 / d,4,12",
  ],
  "headings that their rows repeat": ["k,n / S, / S,5 / S,7 / N, / N,3 / N,9", /only head/, [[1, 1], [4, 4]]],
  "numbered headings": ["k,n / 1 In, / 1a Pay,5 / 1b Rent,7 / 2 Out, / 2a Car,3 / 2b Food,9", /only head/, [[1, 1], [
    4,
    4,
  ]]],
  "a heading after a gap": ["k,n / a,10 / b,15 /  / Extras / c,7", /Extras/, [[3, 3]], "a,10 / b,15 / c,7"],
  "rows below a total": ["k,n / a,100 / b,55 / Total,155 / Budget,200", /Total/, [[3, 3]], "a,100 / b,55"],
  "two tables": ["k,n / a,1 / b,2 /  / Costs / item,cost / c,3 / d,4", /line 5/, [[3, 6]], "a,1 / b,2", "c,3 / d,4"],
  "two tables with one header": [
    "Plan / k,n / a,1 / b,2 / Actual / k,n / a,3",
    /Actual/,
    [[3, 4]],
    "a,1 / b,2",
    "a,3",
    "a,1 / b,2 / a,3",
  ],
  "tables side by side": ["k,n,,j,m / a,1,,c,3 / b,2,,,", /right of column C/, [[1, 2]], "a,1 / b,2", "c,3"],
  "a header like data": ["Ash,10 / Bo,20 / Cy,5", /looks like data/, [[1, 2]], "Ash,10 / Bo,20 / Cy,5", "Bo,20 / Cy,5"],
  "more header": ["id,Q1,Q2 / Who,Age,Pay / 1,34,5 / 2,9,7", /may go on/, [[1, 3]], "1,34,5 / 2,9,7"],
  "quotes that swallow rows": [
    't,y / "Heroes,1 / 12",3',
    /lines 2 to 3/,
    [[1, 1]],
    '"Heroes,1 / 12",3',
    "Heroes,1\n12,3",
  ],
};

for (const [title, [text, expected, note = /^$/]] of Object.entries(CERTAIN)) {
  Deno.test(`the rows are certain with ${title}`, async () => {
    const result = await table(text);
    assert.deepEqual([shown(result), result.doubted], [expected, ""]);
    assert.match(result.noted, note);
  });
}

for (const [title, [text, reason, rows, ...outcomes]] of Object.entries(DOUBTED)) {
  Deno.test(`rows are in doubt with ${title}, and one retry settles it`, async () => {
    const { rowDoubts: [doubt, another] } = await table(text);
    assert.match(doubt.reason, reason);
    assert.deepEqual([doubt.rows, another], [rows, undefined]);
    for (const [at, { options }] of doubt.fixes.entries()) {
      const settled = await table(text, options);
      assert.deepEqual(settled.rowDoubts, [], JSON.stringify(options));
      if (outcomes[at]) assert.equal(shown(settled), outcomes[at]);
    }
  });
}

Deno.test("options choose the rows", async () => {
  const text = "k,n,x / a,1,p / b,2,q / Total,3,";
  assert.equal(shown(await table(text, { keepFooter: true })), "a,1,p / b,2,q / Total,3,");
  assert.equal(shown(await table(text, { range: "$B$1:C2" })), "1,p");
  assert.equal(shown(await table(text, { headerRow: 2, range: "A1:B3" })), "b,2");
  assert.equal(shown(await table(text, { dataRow: 3, keepFooter: true })), "b,2,q / Total,3,");
});

Deno.test("a numbered column is named for its place in the file", async () => {
  assert.deepEqual((await table("1,2.5,*,,a / 2,3.5,*,,b")).names, ["column_1", "column_2", "column_3", "column_5"]);
});

Deno.test("spaces separate a txt file only where every line has as many", async () => {
  assert.equal(shown(await read({ "t.txt": '"k" "n"\n"1" "a b" 2.5\n"2" "c" 3\n' })), "1,a b,2.5 / 2,c,3");
  assert.deepEqual((await read({ "t.txt": "full name\nred fox\nsea otter\n" })).names, ["full name"]);
});

Deno.test("an unquoted 1,200.50 is refused where short rows would hide that it shifts the cells", async () => {
  for (
    const text of [
      "id,amount,note / 1,500.00 / 2,1,200.50 / 3,20.00,rush",
      "id,amount,note / 1,500.00, / 2,1,200.50, / 3,20.00,rush",
      "k,amount,note / a,$5 / b,$1,200",
      "k,amount,note / a,50 / b,1,200 / c,75",
      "k,amount,note / a,2 / b,1,200 / c,3 / d,4,000",
      "k,amount,qty,note,more / a,7.50,3 / b,1,200,000.50,4",
    ]
  ) {
    await assert.rejects(table(text), /line 3 seems to have "\$?1,200/, text);
    assert.deepEqual((await table(text, { quotes: true })).rowDoubts, []);
  }
  const twoCells = ["k,qty,price / a,5 / b,3,200.50", "k,m,n / a,5 / b,3,200 / c,4,20", "k,m,n / a,3,200 / b,4,500"];
  for (const text of twoCells) assert.equal((await table(text)).rows[1][1] < 10, true, text);
});

Deno.test("a last cell that only some rows have may hold three digits", async () => {
  for (
    const [text, rows] of [
      ["k,age,room / a,69 / b,20,449 / c,43,332 / d,31", "a,69, / b,20,449 / c,43,332 / d,31,"],
      ["k,kg,cm / a,56,165 / b,50 / c,54,160", "a,56,165 / b,50, / c,54,160"],
      ["k,qty,price,off / a,1,202,6 / b,14,128 / c,11,271", "a,1,202,6 / b,14,128, / c,11,271,"],
      ["k,n,y / a,11 / b,12,77.3 / c,18,124", "a,11, / b,12,77.3 / c,18,124"],
      ["id,n,bonus / 1,578,122 / 2,588 / 3,605 / 4,260,14", "1,578,122 / 2,588, / 3,605, / 4,260,14"],
      ["k,qty,price,off / a,5,442 / b,16,462,15 / c,9,24", "a,5,442, / b,16,462,15 / c,9,24,"],
    ]
  ) assert.equal(shown(await table(text)), rows);
});

Deno.test("subtotals are found far down a file, and past what can be held they put it all in doubt", async () => {
  const report = (groups) =>
    `k,n\n${Array.from({ length: groups }, (_, at) => `a,${at + 1}\nb,${at + 20}\nN${at},${2 * at + 21}\n`).join("")}`;
  assert.equal((await csv(report(4000), { keepFooter: false })).rowCount, 8000);
  const { rowDoubts } = await csv(report(21_000), { keepFooter: false });
  assert.deepEqual(rowDoubts.map(({ rows }) => rows), [[[1, 63_000]]]);
});

Deno.test("leaving out a total keeps every entry that is named like a balance", async () => {
  const lines = Array.from({ length: 42_000 }, (_, at) => at % 2 ? "Saldo,7" : "Pix,3");
  const { rowCount } = await csv(`how,n\n${lines.join("\n")}\nTotal,210000\n`, { keepFooter: false });
  assert.equal(rowCount, 42_000);
});

Deno.test("all that follows an invoice's items can be left out", async () => {
  for (
    const end of [
      "Total HT;;61,50 / TVA 20 %;;12,30 / Total TTC;;73,80 / Acompte;;20,00 / Net à payer;;53,80",
      "Nettobetrag;;61,50 / zzgl. 19% USt.;;11,69 / Rechnungsbetrag;;73,19",
    ]
  ) {
    const text = `k;q;n / a;1;10,50 / b;2;20,00 / c;1;31,00 / ${end}`;
    assert.match((await table(text)).doubted, /charge|apart/);
    assert.equal(shown(await table(text, { keepFooter: false })), "a,1,10.5 / b,2,20 / c,1,31");
  }
});

Deno.test("a subtotal may repeat its heading", async () => {
  const text = "k,n / N, / a,100 / b,200 / N,300 / S, / c,50 / S,50";
  assert.match((await table(text)).doubted, /only head a section\n.*may hold a total/);
  assert.equal(shown(await table(text, { keepFooter: false })), "a,100 / b,200 / c,50");
});

Deno.test("JSON has totals as a sheet has, but no remarks", async () => {
  const json = (...rows) => read({ "t.json": JSON.stringify(rows.map(([k, n]) => ({ k, n }))) });
  const added = await json(["a", 10], ["b", 25], ["Total", 35]);
  assert.deepEqual([shown(added), added.doubted], ["a,10 / b,25", ""]);
  assert.match(added.noted, /total: item 3/);
  assert.match((await json(["a", 10], ["b", 25], ["Total", 99])).doubted, /item 3 \("Total"\)/);
  assert.match((await json(["a", 10], ["b", 25], [null, 35])).doubted, /item 3/);
  assert.equal((await json(["a", 10], ["b", 25], ["Source: us", null])).rowCount, 3);
});

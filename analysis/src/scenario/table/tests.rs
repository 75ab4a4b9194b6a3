use loopsim_core::Value;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::arrivals::{Arrivals, arrivals};
use super::{Table, text_cell};

fn parse(bytes: impl AsRef<[u8]>) -> Result<Table, String> {
    Table::parse("t.csv", bytes.as_ref(), &["chunk", "rate"]).map_err(|failure| failure.to_string())
}

fn column(bytes: impl AsRef<[u8]>, name: &str) -> Result<Vec<f64>, String> {
    let table = parse(bytes)?;
    let read =
        |column| table.rows.iter().map(|row| Ok(table.number(row, column)?.unwrap_or(f64::NAN))).collect();
    table.column(name).and_then(read).map_err(|failure| failure.to_string())
}

fn log(text: &str) -> Result<Arrivals, String> {
    let table = Table::parse("t.csv", text.as_bytes(), &["time"]);
    table.and_then(|table| arrivals(&table)).map_err(|failure| failure.to_string())
}

fn times(text: &str) -> Vec<f64> {
    log(text).unwrap().rows.iter().map(|(time, _)| time.ms()).collect()
}

#[test]
fn files_as_people_save_them_give_the_same_numbers() {
    for text in [
        "chunk,rate\n2.5,100\n10,1500\n",
        "\u{feff}chunk,rate\r\n2.5,100\r\n10,1500",
        "chunk,rate\r2.5,100\r10,1500\r",
        "chunk;rate\n2,5;100\n10;1.500\n",
        "chunk;rate\n2,5 ms;100\n0,01s;1\u{a0}500,0\n",
        "chunk,rate\n\"2,5\",100\n10,1500\n",
        "chunk,rate\n2.5,1e2\n10ms,\"1,500\"\n",
        "chunk\trate\n2,5\t100\n10\t1500\n",
        " Chunk (ms) , RATE \n2.5, \"100\"\n\n , \n10.0,1500\n,\n",
        "My study, second try, final\n\nchunk;rate\n2,5;100\n10;1500\n",
        "Study,,\nExported,2025-01-02,\n,chunk,rate\n,2.5,100\n,10,1500\n",
        "Costs,Load\nchunk,rate,\n2.5,100,\n# a note\n10,1500,\n",
        "sep=;\nchunk;rate\n2.5;100\n10;1500\n",
        "```csv\nchunk,rate\n2.5,100\n10,1500\n```\n",
    ] {
        assert_eq!(column(text, "chunk"), Ok(vec![2.5, 10.0]), "{text:?}");
        assert_eq!(column(text, "rate"), Ok(vec![100.0, 1500.0]), "{text:?}");
    }
}

#[test]
fn utf16_with_its_mark_is_read() {
    let bytes: Vec<u8> =
        "\u{feff}chunk\trate\r\n2\t3\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(column(bytes, "rate"), Ok(vec![3.0]));
}

#[test]
fn one_column_may_have_a_title_and_decimal_commas() {
    assert_eq!(column("Study\nchunk\n2,5\n10\n", "chunk"), Ok(vec![2.5, 10.0]));
}

#[test]
fn what_is_ambiguous_or_broken_is_named_with_its_place() {
    for (text, message) in [
        (
            &b"chunk,rate\n\n\"1,500\",2\n"[..],
            "t.csv:3: row 3, column 1 (`chunk`): `1,500` is ambiguous; write 1500 or 1.5000",
        ),
        (b"chunk;rate\r\n1;2\r\n1.500;2\r\n", "t.csv:3: row 3, column 1 (`chunk`): `1.500` is ambiguous"),
        (b"chunk,rate\n2,5,100\n", "row 2, column 3: `100` is beyond the header"),
        (b"chunk,rate\n#N/A,1\n", "row 2, column 1 (`chunk`): `#N/A` is not a number"),
        (b"chunk,rate\nNaN,1\n", "`NaN` is not a number"),
        (b"chunk,label\n1,\"open\n2,b\n", "t.csv:2: row 2: a quote is opened and never closed"),
        (b"chunk,label\n1,a\n2,caf\xe9\n", "t.csv:3: row 3: this is not UTF-8"),
        (b"label,chunk\na,1\nb,2\nTotal,3\n", "row 4: this row holds the totals"),
        (b"chunk,chunk\n1,2\n", "columns 1 and 2 are both called `chunk`"),
        (b"chunck,x\n1,2\n", "did you mean `chunck`?"),
        (b"1,2\n3,4\n", "no header"),
        (b"\n,,\n", "the file is empty"),
        (b"PK\x03\x04", "workbook"),
    ] {
        let error = column(text, "chunk").unwrap_err();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn text_that_looks_like_a_formula_is_written_as_text_and_read_back() {
    for text in ["=1+1", "+cmd", "-a", "@SUM(A1)"] {
        assert_eq!(text_cell(text), format!("'{text}"));
        assert_eq!(parse(format!("chunk,label\n1,{}\n", text_cell(text))).unwrap().rows[0].cell(1), text);
    }
    assert_eq!([text_cell("-5"), text_cell("a=b")], ["-5", "a=b"]);
}

#[test]
fn arrivals_in_ms_keep_their_offset_and_are_sorted() {
    assert_eq!(times("path,time\n/a,30\n/b,12.5\n"), [12.5, 30.0]);
    assert_eq!(times("5\n7\n"), [5.0, 7.0]);
    assert_eq!(times("time_s\n0.5\n700ms\n"), [500.0, 700.0]);
}

#[test]
fn arrivals_by_the_calendar_start_at_the_earliest() {
    assert_eq!(times("when\n2025-03-01T13:00:00.250+01:00\n2025-03-01T12:00:00Z\n"), [0.0, 250.0]);
    assert_eq!(times("2025-03-01 23:59:59\n2025-03-02 00:00:01\n"), [0.0, 2000.0]);
    assert_eq!(times("time\n1740830400000\n1740830400040\n"), [0.0, 40.0]);
}

#[test]
fn doubtful_arrival_times_are_refused() {
    assert!(log("time\n1740830400\n").unwrap_err().contains("seconds since 1970"));
    assert!(log("time\n2025-03-01T12:00:00Z\n2025-03-01T12:00:01\n").unwrap_err().contains("time zone"));
    assert!(log("time\n-1\n").unwrap_err().contains("negative"));
    assert!(log("time,a\n1,x\n,y\n").unwrap_err().contains("row 3, column 1 (`time`): the time is missing"));
}

#[test]
fn the_other_columns_of_an_arrival_are_typed_as_wholes() {
    let log = log("time;cost;hit;id;note\n0;2,5;TRUE;007;\n1;3;false;12;x\n").unwrap();
    assert_eq!(log.columns, ["cost", "hit", "id", "note"]);
    assert_eq!(
        log.rows[0].1,
        [Some(Value::Number(2.5)), Some(Value::Bool(true)), Some(Value::Text("007".into())), None]
    );
}

#[test]
fn a_column_with_a_heading_also_has_a_plain_name() {
    let log = log("Time,CPU Cost (ms),userId\n0,2,a\n").unwrap();
    assert_eq!(log.columns, ["CPU Cost (ms)", "cpu_cost", "userId"]);
    assert_eq!(log.rows[0].1[1], Some(Value::Number(2.0)));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::with_cases(1000) })]

    #[test]
    fn no_file_panics(text in "(chunk|time|Total|ms|2025-01-0|[0-9]{1,4}|[-−,;.\t\n\r\"' #=é\u{a0}\u{4}]){0,40}") {
        let _ = (column(&text, "chunk"), log(&text));
    }

    #[test]
    fn no_bytes_panic(bytes in any::<Vec<u8>>()) {
        let _ = column(bytes, "chunk");
    }

    #[test]
    fn a_number_reads_the_same_with_a_decimal_comma(number in -1e7..1e7f64) {
        let text = format!("chunk;rate\n{};0,5\n", number.to_string().replace('.', ","));
        prop_assert_eq!(column(text, "chunk"), Ok(vec![number]));
    }
}

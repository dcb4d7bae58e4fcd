package io.lading.common.convert;

/** Why a text is no value of its column. Staging keeps it as one letter. */
public enum ConversionError {
    MISSING('m', "MISSING_VALUE", "a value is required"),
    NOT_A_NUMBER(
            'n', "INVALID_NUMBER", "not a number of the column's type; if it stands for no value, list it in 'nulls'"),
    OTHER_CURRENCY(
            'c',
            "INVALID_NUMBER",
            "the column's earlier amounts are in another currency; declare it as text, and 'derive' the amount and the currency"),
    AMBIGUOUS_NUMBER(
            'a', "INVALID_NUMBER", "the mark may set off decimals or thousands; say which with the column's 'decimal'"),
    NOT_A_DATE(
            'd',
            "INVALID_DATE",
            "not a date or time of the calendar, in a usual form or in the column's 'format'; if it stands for no value, list it in 'nulls'"),
    NUMBER_AS_DATE(
            'u',
            "INVALID_DATE",
            "a number, whose unit is unknown; give the column a 'format': epoch_seconds, epoch_millis, epoch_micros, excel_days, or a pattern such as yyyyMMddHHmmss"),
    AMBIGUOUS_DATE(
            'o',
            "INVALID_DATE",
            "the order of day and month is unknown; give the column a 'format', such as dd/MM/yyyy or MM/dd/yyyy"),
    TIME_IN_DATE('t', "INVALID_DATE", "it has a time of day, which a date would lose; declare the column as timestamp"),
    UNCLEAR_LOCAL_TIME('z', "INVALID_DATE", "the pipeline's zone skips this time, or has it twice"),
    NOT_A_VALUE('v', "INVALID_VALUE", "not a value of the column's type"),
    NUL_IN_TEXT('0', "INVALID_VALUE", "it holds the character NUL; if it comes from a file, check its 'encoding'"),
    CELL_ERROR('e', "INVALID_VALUE", "the cell shows an error; correct it, or list the error in 'nulls'"),
    UNSAVED_FORMULA(
            'f',
            "INVALID_VALUE",
            "the cell has a formula and no result; open the workbook in a spreadsheet and save it"),
    OUT_OF_RANGE('r', "OUT_OF_RANGE", "outside the range of the column's type"),
    TOO_PRECISE('p', "OUT_OF_RANGE", "more decimals than the column keeps; round: true accepts it"),
    TOO_LONG('l', "TOO_LONG", "longer than the column");

    /** Stands for a column without a fault. */
    public static final char NONE = '.';

    private final char letter;
    private final String errorType;
    private final String detail;

    ConversionError(char letter, String errorType, String detail) {
        this.letter = letter;
        this.errorType = errorType;
        this.detail = detail;
    }

    public char letter() {
        return letter;
    }

    public String errorType() {
        return errorType;
    }

    public String detail() {
        return detail;
    }
}

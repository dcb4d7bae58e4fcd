package io.lading.sources.format;

/**
 * Where a cell is.
 *
 * @param column counted from 0
 * @param row counted from 1
 */
record CellName(int column, int row) {
    private static final int LETTERS = 26;
    private static final int MOST_LETTERS = 3;

    static CellName parse(String name) {
        int column = 0;
        int length = 0;
        for (; length < name.length() && name.charAt(length) >= 'A' && name.charAt(length) <= 'Z'; length++) {
            column = column * LETTERS + name.charAt(length) - 'A' + 1;
        }
        if (length == 0 || length > MOST_LETTERS) {
            throw new IllegalArgumentException("'" + name + "' is not a cell");
        }
        return new CellName(column - 1, Integer.parseInt(name.substring(length)));
    }

    @Override
    public String toString() {
        StringBuilder letters = new StringBuilder();
        for (int rest = column + 1; rest > 0; rest = (rest - 1) / LETTERS) {
            letters.insert(0, (char) ('A' + (rest - 1) % LETTERS));
        }
        return letters.toString() + row;
    }
}

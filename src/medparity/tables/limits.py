"""How much a file may hold. Each limit lies above what users bring."""

TABLE_BYTES = 4 * 10**9  # also the unpacked size of a workbook or a gzip file
TEXT_BYTES = 100 * 10**6
ROWS = 50_000_000
COLUMNS = 5_000
CELLS = 500_000_000  # rows times columns, since a sparse table costs as much as a full one
SHEET_CELLS = 100_000_000
CELL_CHARACTERS = 2_000_000
NESTING = 100
# Real workbooks unpack to at most a few dozen times their size. Small ones are harmless anyway.
UNPACK_RATIO = 200
UNPACK_ALLOWANCE = 20 * 10**6
GROUPS = 1_000

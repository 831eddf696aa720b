import xlsxwriter


def write_workbook(path, hidden=(), **sheets):
    """Each keyword is a sheet's name, with its rows."""
    with xlsxwriter.Workbook(path) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
            if name in hidden:
                sheet.hide()
    return path

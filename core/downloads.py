"""Responses that a browser saves as a file."""

from django.http import StreamingHttpResponse

from core.spreadsheets import CsvRows, csv_chunks


def attachment(name: str) -> dict[str, str]:
    """Names are made of slugs, so they need no quoting."""
    return {"Content-Disposition": f'attachment; filename="{name}"'}


def csv_download(name: str, rows: CsvRows) -> StreamingHttpResponse:
    return StreamingHttpResponse(
        csv_chunks(rows, for_excel=True),
        content_type="text/csv; charset=utf-8",
        headers=attachment(f"{name}.csv"),
    )

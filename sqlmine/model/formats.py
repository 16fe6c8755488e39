"""The formats of data files, by the ending of their names."""

from pathlib import PurePath
from typing import Literal

Format = Literal["text", "json", "parquet", "workbook", "zip"]

_EXTENSIONS: dict[Format, tuple[str, ...]] = {
    "text": (".csv", ".tsv", ".txt", ".dat"),
    "json": (".json", ".jsonl", ".ndjson"),
    "parquet": (".parquet",),
    "workbook": (".xlsx", ".xls", ".ods"),
    "zip": (".zip",),
}
EXTENSIONS = ", ".join(each for extensions in _EXTENSIONS.values() for each in extensions)


def extension(path: str) -> str:
    return PurePath(path.lower().removesuffix(".gz")).suffix


def format_of(path: str) -> Format | None:
    return next((format for format, extensions in _EXTENSIONS.items() if extension(path) in extensions), None)


def is_gzip(path: str) -> bool:
    return path.lower().endswith(".gz")


def is_data_file(path: str) -> bool:
    return format_of(path) is not None

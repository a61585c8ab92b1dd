import pytest

from lemmata.impl.errors import InputError
from lemmata.impl.files import check_output, write_atomically


def test_a_file_is_replaced_through_its_link_and_keeps_its_mode(tmp_path):
    file, link = tmp_path / "file", tmp_path / "link"
    file.touch(0o600)
    link.symlink_to(file)
    write_atomically(link, "new")
    assert (file.read_text(), file.stat().st_mode & 0o777, link.is_symlink()) == ("new", 0o600, True)
    with pytest.raises(InputError, match="would be lost"):
        check_output(str(link), str(file))


def test_a_link_to_itself_is_written_over(tmp_path):
    link = tmp_path / "link"
    link.symlink_to(link)
    check_output(str(link), "input.csv")
    write_atomically(link, "new")
    assert link.read_text() == "new"


def test_text_that_quotes_a_file_name_in_another_encoding_is_written(tmp_path):
    write_atomically(tmp_path / "report", b"caf\xe9.py".decode(errors="surrogateescape"))
    assert (tmp_path / "report").read_text() == r"caf\udce9.py"

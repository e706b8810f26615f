"""Makes the archives of the tests with writers other than ours. Each has a.json, then b.bin, then c.json."""

import io
import tarfile
import zipfile

FILES = {"save/a.json": b'{"gold": 1}', "save/b.bin": bytes(range(256)), "save/c.json": b'{"gold": 3}'}


class Pipe(io.BytesIO):
    """It cannot seek, so each member gets a data descriptor."""

    def seek(self, *_):
        raise OSError


def make_zip(name, method=zipfile.ZIP_DEFLATED, out=None, zip64=False, prefix=b""):
    out = out or io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        archive.comment = b"a comment"
        archive.writestr(zipfile.ZipInfo("save/"), b"")
        for path, content in FILES.items():
            info = zipfile.ZipInfo(path, (1980, 0, 0, 0, 0, 0))
            info.compress_type = method
            info.comment = b"of a member"
            info.extra = b"\xfe\xca\x02\x00hi"
            with archive.open(info, "w", force_zip64=zip64) as member:
                member.write(content)
    open(name, "wb").write(prefix + out.getvalue())


def make_tar(name, mode, form):
    with tarfile.open(name, mode, format=form) as archive:
        for path, content in FILES.items():
            info = tarfile.TarInfo("long/" * 30 + path)
            info.size = len(content)
            archive.addfile(info, io.BytesIO(content))


make_zip("deflated.zip")
make_zip("stored.zip", zipfile.ZIP_STORED)
make_zip("prefixed.zip", prefix=b"PK00")
make_zip("descriptors.zip", out=Pipe())
make_zip("descriptors64.zip", zipfile.ZIP_STORED, out=Pipe(), zip64=True)
zipfile.ZIP64_LIMIT = 8
make_zip("zip64.zip", zipfile.ZIP_STORED, zip64=True)
make_tar("gnu.tar.gz", "w:gz", tarfile.GNU_FORMAT)
make_tar("pax.tar", "w", tarfile.PAX_FORMAT)

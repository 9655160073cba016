"""Prints Joe and Kuo's table for Sobol's sequence as sobol.cc takes it, from the copy in Debian's SciPy."""
import array
import zipfile

SOURCE = "/usr/lib/python3/dist-packages/scipy/stats/_sobol_direction_numbers.npz"
DIMENSIONS = 20000


def read_integers(archive: zipfile.ZipFile, name: str, layout: bytes) -> list[int]:
    header, _, data = archive.read(f"{name}.npy").partition(b"\n")
    if b"'<i8'" not in header or layout not in header:
        raise SystemExit(f"{name} in {SOURCE} has an unknown layout: {header!r}")
    return array.array("q", data).tolist()


def main() -> None:
    with zipfile.ZipFile(SOURCE) as archive:
        polynomials = read_integers(archive, "poly", b",)")
        initial_numbers = read_integers(archive, "vinit", b"'fortran_order': True")
    for dimension in range(1, DIMENSIONS):
        polynomial = polynomials[dimension]
        row = initial_numbers[dimension::len(polynomials)]
        print(polynomial, *row[:polynomial.bit_length() - 1], sep=",", end=",\n")


if __name__ == "__main__":
    main()

"""What each BLAS routine does, in plain Python. Each function asks its item for arrays, and updates them."""
import math


def op(matrix, trans):
    if trans == "N":
        return matrix
    return [[v.conjugate() if trans == "C" else v for v in row] for row in zip(*matrix)]


def times(a, b):
    return [[sum(x * y for x, y in zip(row, column)) for column in zip(*b)] for row in a]


def combine(alpha, a, beta, b):
    """A zero factor hides even a NaN."""
    return [[(alpha * x if alpha else 0) + (beta * y if beta else 0) for x, y in zip(*rows)] for rows in zip(a, b)]


def identity(n):
    return [[float(i == j) for j in range(n)] for i in range(n)]


def inverse(a):
    n = len(a)
    rows = [list(row) + unit for row, unit in zip(a, identity(n))]
    for j in range(n):
        best = max(range(j, n), key=lambda i: abs(rows[i][j]))
        rows[j], rows[best] = rows[best], rows[j]
        rows[j] = [v / rows[j][j] for v in rows[j]]
        rows = [row if i == j else [v - row[j] * w for v, w in zip(row, rows[j])] for i, row in enumerate(rows)]
    return [row[n:] for row in rows]


def size(value):
    return abs(value.real) + abs(value.imag)


def flat(column):
    return [row[0] for row in column]


def reduction(function):
    return lambda t: t.result().put([[function(flat(t.vector("x", t.n).get()))]])


def dot(t):
    x, y = t.vector("x", t.n).get(), t.vector("y", t.n).get()
    t.result().put(times(op(x, "C" if t.routine == "dotc" else "T"), y))


def axpy(t):
    y = t.vector("y", t.n)
    y.put(combine(t.scalar("alpha"), t.vector("x", t.n).get(), 1, y.get()))


def copy(t):
    t.vector("y", t.n).put(t.vector("x", t.n).get())


def scal(t):
    x = t.vector("x", t.n)
    x.put(combine(t.scalar("alpha"), x.get(), 0, x.get()))


def mix_vectors(t, h11, h12, h21, h22):
    x, y = t.vector("x", t.n), t.vector("y", t.n)
    old_x, old_y = x.get(), y.get()
    x.put(combine(h11, old_x, h12, old_y))
    y.put(combine(h21, old_x, h22, old_y))


def rot(t):
    c, s = t.scalar("c", real=True), t.scalar("s")
    mix_vectors(t, c, s, -s.conjugate(), c)


def rotm(t):
    param = t.scalars("param", 5)
    param.put([[t.choose(-2, -1, 0, 1)], *param.get()[1:]], initially=True)
    flag, h11, h21, h12, h22 = flat(param.get())
    mix_vectors(t, *{-2: (1, 0, 0, 1), -1: (h11, h12, h21, h22), 0: (1, h12, h21, 1), 1: (h11, 1, -1, h22)}[flag])


def rotg(t):
    x, y, cosine, sine = (t.scalars(name, 1) for name in ("x", "y", "cosine", "sine"))
    [[a]], [[b]] = x.get(), y.get()
    r = math.hypot(abs(a), abs(b))
    if isinstance(a, complex):
        r, c, s = a / abs(a) * r, abs(a) / r, a / abs(a) * b.conjugate() / r
    else:
        r = math.copysign(r, a if abs(a) > abs(b) else b)
        c, s = a / r, b / r
        y.put([[s if abs(a) > abs(b) else 1 / c]])
    for array, value in ((x, r), (cosine, c), (sine, s)):
        array.put([[value]])


def rotmg(t):
    """For weights that need no rescaling."""
    w1, w2, x, y, param = *(t.scalars(name, 1) for name in ("d1", "d2", "x", "y")), t.scalars("param", 5)
    d1, d2 = t.choose(0.7, 3.1), t.choose(0.9, 2.3)
    w1.put([[d1]], initially=True)
    w2.put([[d2]], initially=True)
    [[x1]], [[y1]], kept = x.get(), y.get(), flat(param.get())
    if d1 * x1 * x1 > d2 * y1 * y1:
        h21, h12 = -y1 / x1, d2 * y1 / (d1 * x1)
        u = 1 - h12 * h21
        results = d1 / u, d2 / u, x1 * u, [0, kept[1], h21, h12, kept[4]]
    else:
        h11, h22 = d1 * x1 / (d2 * y1), x1 / y1
        u = 1 + h11 * h22
        results = d2 / u, d1 / u, y1 * u, [1, h11, kept[2], kept[3], h22]
    for array, value in zip((w1, w2, x), results):
        array.put([[value]])
    param.put([[value] for value in results[3]])


def product_into(t, output, a, b):
    output.put(combine(t.scalar("alpha"), times(a, b), t.scalar("beta"), output.get()))


def gemv(t):
    a = op(t.matrix("A", t.m, t.n, band=(t.kl, t.ku) if t.routine == "gbmv" else None).get(), t.trans)
    product_into(t, t.vector("y", len(a)), a, t.vector("x", len(a[0])).get())


def symv(t):
    product_into(t, t.vector("y", t.n), t.symmetric("A", t.n).get(), t.vector("x", t.n).get())


def triangular_factor(t, n):
    a = op(t.triangular("A", n).get(), t.trans)
    return inverse(a) if t.routine.endswith(("sv", "sm")) else a


def trmv(t):
    x = t.vector("x", t.n)
    x.put(times(triangular_factor(t, t.n), x.get()))


def ger(t):
    a, y = t.matrix("A", t.m, t.n), op(t.vector("y", t.n).get(), "C" if t.routine == "gerc" else "T")
    a.put(combine(t.scalar("alpha"), times(t.vector("x", t.m).get(), y), 1, a.get()))


def update(t, output, a, b, beta):
    flip, alpha = "C" if t.is_hermitian else "T", t.scalar("alpha")
    other = (alpha.conjugate() if t.is_hermitian else alpha) if "2" in t.routine else 0
    sums = combine(alpha, times(a, op(b, flip)), other, times(b, op(a, flip)))
    output.put(combine(1, sums, beta, output.get()))


def syr(t):
    x = t.vector("x", t.n).get()
    update(t, t.symmetric("A", t.n), x, t.vector("y", t.n).get() if "2" in t.routine else x, 1)


def factor(t, name, rows, columns, trans):
    return op(t.matrix(name, *((rows, columns) if trans == "N" else (columns, rows))).get(), trans)


def syrk(t):
    if t.trans != "N":
        t.set("trans", "C" if t.is_hermitian else "T")
    a = factor(t, "A", t.n, t.k, t.trans)
    b = a if t.routine.endswith("rk") else factor(t, "B", t.n, t.k, t.trans)
    update(t, t.symmetric("C", t.n), a, b, t.scalar("beta"))


def gemm(t):
    a, b, c = factor(t, "A", t.m, t.k, t.trans), factor(t, "B", t.k, t.n, t.transb), t.matrix("C", t.m, t.n)
    output = t.matrix("D", t.m, t.n) if t.has("D") else c
    output.put(combine(t.scalar("alpha"), times(a, b), t.scalar("beta"), c.get()))


def gemmt(t):
    product_into(t, t.symmetric("C", t.n), factor(t, "A", t.n, t.k, t.trans), factor(t, "B", t.k, t.n, t.transb))


def sided(t, square, b):
    return (square(t.m), b) if t.side == "LEFT" else (b, square(t.n))


def symm(t):
    factors = sided(t, lambda n: t.symmetric("A", n).get(), t.matrix("B", t.m, t.n).get())
    product_into(t, t.matrix("C", t.m, t.n), *factors)


def trmm(t):
    b = t.matrix("B", t.m, t.n)
    product = times(*sided(t, lambda n: triangular_factor(t, n), b.get()))
    (t.matrix("C", t.m, t.n) if t.has("C") else b).put(combine(t.scalar("alpha"), product, 0, product))


def geam(t):
    a, b = factor(t, "A", t.m, t.n, t.trans), factor(t, "B", t.m, t.n, t.transb)
    t.matrix("C", t.m, t.n).put(combine(t.scalar("alpha"), a, t.scalar("beta"), b))


def dgmm(t):
    def diagonal(n):
        return [[v * x for v in row] for row, x in zip(identity(n), flat(t.vector("x", n).get()))]

    t.matrix("C", t.m, t.n).put(times(*sided(t, diagonal, t.matrix("A", t.m, t.n).get())))


def repack(t):
    full, packed = t.triangular("A", t.n, storage="full"), t.triangular("B", t.n, storage="packed")
    source, target = (packed, full) if t.routine == "tpttr" else (full, packed)
    target.put(source.get())


def trtri(t):
    t.matrix("C", t.n, t.n).put(inverse(t.triangular("A", t.n).get()))


def lu_factors(a):
    a, pivots = [list(row) for row in a], []
    for j in range(len(a)):
        best = max(range(j, len(a)), key=lambda i: size(a[i][j]))
        a[j], a[best] = a[best], a[j]
        pivots.append([best + 1])
        for row in a[j + 1:]:
            row[j] /= a[j][j]
            row[j + 1:] = [v - row[j] * w for v, w in zip(row[j + 1:], a[j][j + 1:])]
    return a, pivots


def solver(t):
    a = t.invertible("A", t.n)
    original = a.get()
    if t.has("pivots"):
        for array, value in zip((a, t.adjacent("pivots", t.n)), lu_factors(original)):
            array.put(value, initially=t.routine != "getrf")
    if t.has("info"):
        t.adjacent("info", 1).put([[0]])
    if t.has("C"):
        t.matrix("C", t.n, t.n).put(inverse(original))
    if t.has("B"):
        b = t.matrix("B", t.n, t.nrhs)
        b.put(times(inverse(op(original, t.trans)), b.get()))


ROUTINES = {
    name: function
    for names, function in {
        "amax iamax": reduction(lambda x: 1 + max(range(len(x)), key=lambda i: size(x[i]))),
        "amin iamin": reduction(lambda x: 1 + min(range(len(x)), key=lambda i: size(x[i]))),
        "asum": reduction(lambda x: sum(map(size, x))),
        "nrm2": reduction(lambda x: math.hypot(*map(abs, x))),
        "dot dotu dotc": dot, "axpy": axpy, "copy": copy, "scal": scal, "swap": lambda t: mix_vectors(t, 0, 1, 1, 0),
        "rot": rot, "rotm": rotm, "rotg": rotg, "rotmg": rotmg,
        "gemv gbmv": gemv, "symv sbmv spmv hemv hbmv hpmv": symv, "trmv tbmv tpmv trsv tbsv tpsv": trmv,
        "ger geru gerc": ger, "syr spr her hpr syr2 spr2 her2 hpr2": syr,
        "gemm": gemm, "gemmt": gemmt, "symm hemm": symm, "syrk herk syr2k her2k syrkx herkx": syrk, "trmm trsm": trmm,
        "geam": geam, "dgmm": dgmm, "tpttr trttp": repack, "trtri": trtri, "getrf getrs getri matinv": solver,
    }.items()
    for name in names.split()
}

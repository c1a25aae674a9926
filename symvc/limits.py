"""Limits on input. Each is far above what authors bring, and past it symvc refuses at once."""

NUMBER_BITS = 1 << 22  # of an exact number; larger ones are enclosed in balls
WORKER_BYTES = 1 << 30  # of the address space of one worker process
POLYNOMIAL_DEGREE = 1000  # a higher power is not multiplied out
POLYNOMIAL_TERMS = 20_000  # of a polynomial that is multiplied out
SUM_TERMS = 2_000_000  # of the sums and products in a closed formula that is evaluated term by term
DERIVATION_SECONDS = 600  # for one derivation file to run
SOLVE_DIGITS = 10_000  # certified digits of an answer, and digits of a sample size that is searched for
INPUT_DIGITS = 20_000  # of a number given to a calculator
CALCULATOR_TERMS = 100_000  # of a sum that a calculator adds term by term
SERIES_TERMS = 1_000_000  # that matter, of a binomial sum
SWEEP_POINTS = 100_000
LISTED_ITEMS = 100_000  # dichotomies, hypotheses or targets that are listed one by one
SUBSET_WORK = 100_000_000  # cells read in the search through the subsets of a finite class's points
CERTIFICATE_BYTES = 64 << 20  # of a saved proof
FORMULA_LENGTH = 10_000  # characters in one formula
FORMULA_NESTING = 40  # brackets, fractions, exponents and operators inside one another
FORMULA_DEPTH = 120  # levels of the tree that a formula becomes
READINGS = 32  # of one ambiguous formula
EXPANDED_DEGREE = 1000  # of the polynomial to which B(N,k) expands in SymPy
PROVED_BREAK_POINT = 90  # for which the polynomial of Sauer's bound is written out and proved
DOCUMENT_BYTES = 16 << 20  # of one file that is checked
NOTEBOOK_BYTES = 128 << 20  # of a notebook, most of which is the output of its code
MACRO_TOKENS = 50_000  # that one use of a macro expands to
INPUT_FILES = 5000  # that one document reads through \input and \include
INPUT_DEPTH = 30  # of files that \input one another

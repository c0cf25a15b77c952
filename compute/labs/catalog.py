"""Every experiment and check, by lab and part. To add one, write its function and list it here."""

from dataclasses import replace

from compute.datasets.sources import GRID, ORL, PORTRAITS, USPS
from compute.labs.experiment import Check, Experiment, Parameter

# The numbers of components that the weeks ask for, in results and in checks alike.
FACE_KS = (1, 5, 10, 25, 50, 100)
DIGIT_KS = (5, 20, 50, 100)

ANGLE = Parameter(
    "angle", "Angle in degrees", 30, (-180, 180), (10, 45, 90),
    ("degrees", "theta", "θ", "rotation", "rotate"), integer=False,
)  # fmt: skip
SCALE = Parameter("scale", "Scale", 1.5, (0.5, 3), (0.7, 2), ("zoom", "scaling"), integer=False)
SHEAR = Parameter("shear", "Shear", 0.5, (-1, 1), (-0.5, 1), ("skew", "slant"), integer=False)
TRIPS = Parameter("trips", "Round trips", 1, (1, 20), (5, 20), ("repeats", "times", "n"))
TRIANGLE = Parameter("triangle", "Triangle to follow", 20, (1, 70), (1, 49), ("tri",))
T = Parameter("t", "Share of the way", 0.5, (0, 1), (0.25, 0.75), ("alpha", "mix"), integer=False)

PERSON = Parameter("person", "Person", 17, (1, 40), (1, 10, 27), ("subject", "face", "who"))
FIRST = Parameter("first", "First person", 1, (1, 40), (10, 28), ("a", "from", "person"))
SECOND = Parameter("second", "Second person", 8, (1, 40), (14, 35), ("b", "to"))
FACE_K = Parameter("k", "Components", 50, (1, 199), (10, 25, 100), ("components", "rank", "dims"))
SHOWN_K = replace(FACE_K, label="Eigenfaces shown", default=20, bounds=(1, 40), suggested=(10, 40))
FISHER_K = replace(FACE_K, label="Components before LDA", bounds=(10, 160), suggested=(40, 80, 160))
LIGHT = Parameter(
    "light", "Side light in grey levels", 0, (0, 100), (25, 60), ("lighting", "ramp", "lamp")
)
GAMMA = Parameter("gamma", "Kernel sharpness γ", 1, (0.01, 10), (0.1, 5), ("γ",), integer=False)

SEED = Parameter("seed", "Random sample", 0, (0, 9999), (), ("sample",), shuffle="Another sample")
DIGIT_K = replace(FACE_K, bounds=(1, 256), suggested=(10, 30, 150))
BASIS_K = replace(FACE_K, label="Basis size", default=10, bounds=(1, 50), suggested=(1, 5, 30))
PENALTY = Parameter(
    "penalty", "Penalty λ", 100, (0, 100_000), (1, 1000, 10_000),
    ("lambda", "λ", "alpha", "α", "l2", "ridge"), integer=False,
)  # fmt: skip
SOFT_PENALTY = replace(PENALTY, default=10, bounds=(1, 10_000), suggested=(1, 100))
STEPS = Parameter("steps", "Steps", 500, (5, 1500), (10, 100), ("iterations", "iters", "epochs"))
BLUR = Parameter("sigma", "Blur σ", 0.75, (0.5, 1.5), (0.5, 1), ("σ", "blur"), integer=False)
SHORTLIST = Parameter("shortlist", "Shortlist", 100, (1, 300), (10, 300), ("candidates",))

LABS = {
    "morphs": {
        "1": Experiment(
            "Forward warps", "morphs:forward", GRID, (ANGLE, SCALE, SHEAR),
            Check(
                "turns:forward",
                "your 2×2 matrix for a 30° turn, or the 50×50 grid warped forward by it about "
                "its centre, with the holes left at 0",
            ),
        ),
        "2": Experiment(
            "Warp and undo", "morphs:round_trip", PORTRAITS, (ANGLE, TRIPS),
            Check(
                "turns:inverse",
                "your 3×3 matrix for a 30° turn about the grid's centre, the grid or the first "
                "portrait after that inverse warp, or either one turned and turned back",
                on="test grid and portrait",
            ),
        ),
        "3": Experiment(
            "The mean mesh", "morphs:mesh", PORTRAITS, (TRIANGLE,),
            Check(
                "meshes:mesh",
                "the mean mesh (40×2), its triangles, the affine maps from a portrait to it, or "
                "a portrait warped to it",
            ),
        ),
        "4": Experiment(
            "The morph", "morphs:film", PORTRAITS, (T,),
            Check(
                "meshes:frames",
                "the 256×256 frame at t = 0.5, or all 30 frames as uint8",
            ),
        ),
    },
    "eigenfaces": {
        "1": Experiment(
            "The pixel baseline", "recognition:baseline", ORL, (PERSON,),
            Check(
                "eigenfaces:baseline",
                "the 200 labels that pixel 1-NN predicts for shots 6–10, its accuracy or error "
                "count, or the flattened training faces as uint8",
            ),
        ),
        "2": Experiment(
            "The eigenfaces", "eigenfaces:components", ORL, (LIGHT, SHOWN_K),
            Check(
                "eigenfaces:components",
                "your top eigenfaces, five or more of the top eigenvalues, or the mean face",
            ),
        ),
        "3": Experiment(
            "Reconstruction", "eigenfaces:reconstruction", ORL, (FACE_K, PERSON),
            Check(
                "eigenfaces:reconstruction",
                "the six test errors (MSE per pixel) at k = 1, 5, 10, 25, 50, 100, the first "
                "test face rebuilt at those k, or any test face at one k",
            ),
        ),
        "4": Experiment(
            "Recognition", "recognition:face_space", ORL, (FACE_K,),
            Check(
                "eigenfaces:recognition",
                "the 200 labels that 1-NN predicts in face space at any k, or the accuracy at "
                "one or all of k = 1, 5, 10, 25, 50, 100",
            ),
        ),
        "fisherfaces": Experiment("Fisherfaces", "face_extensions:fisherfaces", ORL, (FISHER_K,)),
        "blend": Experiment("Blends", "face_extensions:blend", ORL, (T, FIRST, SECOND, FACE_K)),
        "kernel": Experiment("Kernel PCA", "face_extensions:kernel", ORL, (GAMMA, FACE_K)),
    },
    "usps": {
        "1": Experiment(
            "The pixel baseline", "usps:baseline", USPS, (SEED,),
            Check(
                "usps:baseline",
                "the 2007 labels that pixel 1-NN predicts for the test digits, or its accuracy "
                "or error count",
            ),
        ),
        "2": Experiment(
            "Principal components", "usps:components", USPS, (DIGIT_K,),
            Check(
                "usps:components",
                "your top components, five or more of the top eigenvalues, the cumulative "
                "variance, or the mean digit",
            ),
        ),
        "3": Experiment(
            "Least squares and PCA", "usps:classifiers", USPS, (DIGIT_K,),
            Check(
                "usps:regression",
                "your least-squares weights (257×10), the 2007 labels predicted from pixels or "
                "from any number of components, or the accuracy on pixels",
            ),
        ),
        "4": Experiment(
            "The mistakes", "usps:mistakes", USPS, (SEED,),
            Check(
                "usps:confusion",
                "the 10×10 confusion matrix of least squares or of 1-NN on the test digits",
            ),
        ),
        "ridge": Experiment("Ridge regression", "digit_weights:ridge", USPS, (PENALTY,)),
        "logistic": Experiment(
            "Logistic regression", "digit_weights:logistic", USPS, (SOFT_PENALTY, STEPS)
        ),
        "tangent": Experiment("Tangent distance", "digit_planes:tangent", USPS, (BLUR, SHORTLIST)),
        "subspace": Experiment("A basis per digit", "digit_planes:subspace", USPS, (BASIS_K,)),
    },
}  # fmt: skip
EXPERIMENTS = {(lab, part): found for lab, parts in LABS.items() for part, found in parts.items()}

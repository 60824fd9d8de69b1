"""A sample of each pencil genre, from whose symbols the tests draw random boards.

A sample need have no solution. It should show every symbol and key, with small numbers.
"""

SAMPLES = {
    "battleships": "fleet: 3 2 1 1 ##/#.\n^v<>\n+o?~\nF7LJ\ntop:\n0 1 1 2\nleft:\n1 2 3",
    "cave": "1234\n56?3",
    "countryroad": "AABC\nDEFG\nnumbers:\n1.23\n4?21\nacross:\n#..\n...\ndown:\n....",
    "fillomino": "1234\n57?2\nacross:\n#..\n...\ndown:\n#...",
    "futoshiki": "12\n1.\nacross:\n<\n>\ndown:\n^v",
    "galaxies": "#.o\n*.o\n.o.",
    "hashi": "1223\n345?",
    "heyawake": "AABC\nDEFG\nnumbers:\n1.02\n3?01\nacross:\n#..\n...\ndown:\n....",
    "hitori": "1122\n3?12",
    "kakuro": "# 3\\ 4\\ 12\\\n\\7 . . .\n\\16 . . .\n\\46 . . #",
    "kenken": "AABB\nCCDD\nEEFG\nHIJK\ntargets:\n1- . 2/ .\n2- . 3/ .\n6x . 3+ 4x\n5+ 12x 7+ 2x",
    "kurodoko": "1234\n56?3",
    "lits": "AB",
    "masyu": "o*",
    "norinori": "AB",
    "nurikabe": "1223\n46??",
    "nurimisaki": "1223\n4ooo",
    "ripple": "AB.\nCCC\ngivens:\n12.\n34?",
    "sashigane": "^v<>\noo?3\n4562",
    "shakashaka": "0123\n4###",
    "shikaku": "1234\n6?2?",
    "simpleloop": "#.",
    "skyscrapers": "123\n4?.\ntop:\n1 2 3\nbottom:\n1 2 ?\nleft:\n2 4\nright:\n1 2",
    "slant": "0123\n4?12",
    "slitherlink": "0122\n334?",
    "suguru": "AB.\nCCC\ngivens:\n12.\n34?",
    "tapa": "0 1 2 3 4 5 8\n? 11 12 1? ?? 111 2?",
    "tents": "T..\n...\ntop:\n0 1 2\nleft:\n1 ?",
    "yajilin": "0^ 0> 1v 1< 2>\n? ?v 1^ 0v 1>",
    "yinyang": "o*",
}

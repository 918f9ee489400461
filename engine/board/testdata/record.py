"""Writes python-chess's account of random games of every variant to python-chess.tsv.

Run it in this folder. A row has the variant, the first position, the number of legal moves before
each ply, the moves, the last position, and the result, or * if the game goes on.
"""
import random

import chess
import chess.variant

random.seed(1)
BOARDS = {
    "antichess": chess.variant.AntichessBoard,
    "chess960": lambda: chess.Board.from_chess960_pos(random.randrange(960)),
    "crazyhouse": chess.variant.CrazyhouseBoard,
    "horde": chess.variant.HordeBoard,
    "kingofthehill": chess.variant.KingOfTheHillBoard,
    "racingkings": chess.variant.RacingKingsBoard,
    "threecheck": chess.variant.ThreeCheckBoard,
}


def weight(board, move):
    """Favours the moves that rules have most to say about."""
    rare = board.is_castling(move) or board.is_en_passant(move) or move.promotion
    return 40 if rare else 4 if board.is_capture(move) else 0.2 if move.drop else 1


with open("python-chess.tsv", "w") as out:
    print("# python-chess", chess.__version__, file=out)
    for name, new_board in BOARDS.items():
        for _ in range(20 if name == "crazyhouse" else 6):
            board = new_board()
            first, counts, sans = board.fen(), [], []
            while len(sans) < 200 and (moves := list(board.legal_moves)):
                counts.append(str(len(moves)))
                sans.append(board.san_and_push(random.choices(moves, [weight(board, m) for m in moves])[0]))
            result = "*" if any(board.legal_moves) else board.result()
            print(name, first, " ".join(counts), " ".join(sans), board.fen(), result, sep="\t", file=out)

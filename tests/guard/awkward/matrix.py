# region: matrix
def matrix(rows, blocks):
    counts = [0, 0, 0, 0]  # TP, FP, FN, TN
    for x, y in rows:
        counts[(0 if blocks(x) else 2) + (0 if y else 1)] += 1
    return counts
    # endregion: matrix

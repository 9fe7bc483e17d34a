# Reads an x/o grid, and prints its next generation.
{ grid[NR] = $0 }

function alive(row, col) { return col > 0 && substr(grid[row], col, 1) == "x" }

function next_cell(row, col,    count, i, j) {
    for (i = -1; i <= 1; i++)
        for (j = -1; j <= 1; j++)
            count += alive(row + i, col + j)
    return count == 3 || (count == 2 && alive(row, col)) ? "x" : "o"
}

END {
    for (row = 1; row <= NR; row++) {
        for (col = 1; col <= length(grid[1]); col++)
            printf "%s", next_cell(row, col)
        print ""
    }
}

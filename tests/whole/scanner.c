/* Model-written: the second assignment. */
#include <ctype.h>
#include <stdio.h>
#include <string.h>

char words[100][64], grid[64][64];
int count, rows, cols;

void scan(int r, int c, int dr, int dc) {
    char piece[65] = "";
    for (int n = 0; r >= 0 && c >= 0 && r < rows && c < cols; n++, r += dr, c += dc) {
        piece[n] = grid[r][c];
        for (int w = 0; n >= 2 && w < count; w++)
            if (!strcmp(piece, words[w])) { puts(piece); break; }
    }
}

int main(int argc, char **argv) {
    FILE *dictionary = fopen(argv[1], "r"), *file = fopen(argv[2], "r");
    for (; fscanf(dictionary, "%63s", words[count]) == 1; count++)
        for (char *p = words[count]; *p; p++) *p = tolower(*p);
    if (fscanf(file, "%d %d", &rows, &cols) != 2) return 1;
    for (int i = 0; i < rows * cols; i++) {
        char letter;
        if (fscanf(file, " %c", &letter) == 1) grid[i / cols][i % cols] = tolower(letter);
    }
    for (int r = 0; r < rows; r++) for (int c = 0; c < cols; c++) scan(r, c, 0, 1);
    for (int r = 0; r < rows; r++) for (int c = cols; c--;) scan(r, c, 0, -1);
    for (int c = 0; c < cols; c++) for (int r = 0; r < rows; r++) scan(r, c, 1, 0);
    for (int c = 0; c < cols; c++) for (int r = rows; r--;) scan(r, c, -1, 0);
}

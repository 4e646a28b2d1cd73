// Model-written: the first assignment.
import java.io.File;
import java.util.Scanner;

public class Solver {
    public static void main(String[] args) throws Exception {
        Scanner in = new Scanner(System.in);
        Scanner file = new Scanner(new File(args.length > 0 ? args[0] : in.next()));
        int rows = file.nextInt(), cols = file.nextInt();
        if (rows < 1 || rows > 20 || cols < 1 || cols > 20) {
            System.err.println("That is no good.");
            System.exit(2);
        }
        String[] grid = new String[rows];
        for (int r = 0; r < rows; r++) {
            grid[r] = file.next();
            System.out.println(grid[r].replaceAll(".", "$0 "));
        }
        System.out.println();
        String[] names = {"NW", "N", "NE", "W", "", "E", "SW", "S", "SE"};
        while (in.hasNext()) {
            String word = in.next();
            boolean found = false;
            for (int at = 0; at < rows * cols * 9; at++) {
                int row = at / 9 / cols, col = at / 9 % cols, way = at % 9, i = 0;
                for (; way != 4 && i < word.length(); i++) {
                    int r = row + i * (way / 3 - 1), c = col + i * (way % 3 - 1);
                    if (r < 0 || c < 0 || r >= rows || c >= cols) break;
                    if (grid[r].charAt(c) != word.charAt(i)) break;
                }
                if (i == word.length()) {
                    System.out.println(word + " at " + (row + 1) + "," + (col + 1) + " " + names[way]);
                    found = true;
                }
            }
            if (!found) System.out.println(word + " not found");
        }
    }
}

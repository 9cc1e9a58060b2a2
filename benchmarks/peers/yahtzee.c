// The best mean score of Yahtzee alone, as one would work it out by hand: `yahtzee BONUSES`.
// With 0 it is the variant no-bonuses, and with 1 the whole game.
//
// A score sheet is the open boxes, the upper total as far as 63, and whether the Yahtzee box holds
// 50. Each sheet that can occur is solved once, back from the last roll of its turn to the first.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { THREE = 6, FOUR, HOUSE, SMALL, LARGE, YAHTZEE, CHANCE, BOXES };
enum { ROLLS = 252, KEEPS = 462 };

// Every set of up to five dice, the larger ones first. So the rolls come before all else.
static int counts[KEEPS][6], sets;
static int with_one_more[KEEPS][6], parts[ROLLS][32], part_count[ROLLS];
static int points[ROLLS][BOXES], alike_face[ROLLS], bonuses;
static double known[1 << BOXES][64][2];

static void list_sets(int *set, int face, int left) {
    if (face == 5) {
        set[face] = left;
        memcpy(counts[sets++], set, sizeof counts[0]);
    } else
        for (set[face] = 0; set[face] <= left; set[face]++) list_sets(set, face + 1, left - set[face]);
}

static void score_roll(int roll) {
    int sum = 0, alike = 0, different = 0, run = 0, longest = 0, *to = points[roll];
    alike_face[roll] = -1;
    for (int face = 0; face < 6; face++) {
        int count = counts[roll][face];
        sum += to[face] = count * (face + 1);
        different += count > 0;
        run = count ? run + 1 : 0;
        if (run > longest) longest = run;
        if (count > alike) alike = count;
        if (count == 5) alike_face[roll] = face;
    }
    to[THREE] = alike >= 3 ? sum : 0;
    to[FOUR] = alike >= 4 ? sum : 0;
    to[HOUSE] = alike == 3 && different == 2 ? 25 : 0;
    to[SMALL] = longest >= 4 ? 30 : 0;
    to[LARGE] = longest == 5 ? 40 : 0;
    to[YAHTZEE] = alike == 5 ? 50 : 0;
    to[CHANCE] = sum;
}

static void prepare(void) {
    int set[6];
    for (int size = 5; size >= 0; size--) list_sets(set, 0, size);
    for (int small = 0; small < KEEPS; small++)
        for (int large = 0; large <= small; large++) {
            int fits = 1, more = 0, face = 0;
            for (int f = 0; f < 6; f++) {
                int extra = counts[large][f] - counts[small][f];
                fits &= extra >= 0;
                more += extra;
                if (extra) face = f;
            }
            if (fits && more == 1) with_one_more[small][face] = large;
            if (fits && large < ROLLS) parts[large][part_count[large]++] = small;
        }
    for (int roll = 0; roll < ROLLS; roll++) score_roll(roll);
}

static double sheet(int open, int upper, int fifty);

static double best_box(int roll, int open, int upper, int fifty) {
    static const int joker_points[BOXES] = {[HOUSE] = 25, [SMALL] = 30, [LARGE] = 40};
    int face = alike_face[roll], further = bonuses && face >= 0 && !(open >> YAHTZEE & 1);
    int joker = further && !(open >> face & 1);
    double best = 0;
    for (int box = 0; box < BOXES; box++) {
        if (!(open >> box & 1)) continue;
        int gain = joker && joker_points[box] ? joker_points[box] : points[roll][box];
        int total = upper, filled = bonuses && box == YAHTZEE && face >= 0;
        if (bonuses && box < 6 && upper < 63 && (total += gain) >= 63) total = 63, gain += 35;
        double worth = gain + 100 * (further && fifty) + sheet(open ^ 1 << box, total, fifty | filled);
        if (worth > best) best = worth;
    }
    return best;
}

// From the worth of each roll, that of each set of dice that is kept while the others are rolled.
static void average(double *worth) {
    for (int keep = ROLLS; keep < KEEPS; keep++) {
        double total = 0;
        for (int face = 0; face < 6; face++) total += worth[with_one_more[keep][face]];
        worth[keep] = total / 6;
    }
}

static double solve_sheet(int open, int upper, int fifty) {
    double worth[3][KEEPS];
    for (int roll = 0; roll < ROLLS; roll++) worth[0][roll] = best_box(roll, open, upper, fifty);
    average(worth[0]);
    for (int rerolls = 1; rerolls < 3; rerolls++) {
        for (int roll = 0; roll < ROLLS; roll++) {
            double best = 0;
            for (int part = 0; part < part_count[roll]; part++) {
                double kept = worth[rerolls - 1][parts[roll][part]];
                best = kept > best ? kept : best;
            }
            worth[rerolls][roll] = best;
        }
        average(worth[rerolls]);
    }
    return worth[2][KEEPS - 1];
}

// Any open box has some chance to score, so 0 stands for a sheet that is not yet solved.
static inline double sheet(int open, int upper, int fifty) {
    double *worth = &known[open][upper][fifty];
    if (open && !*worth) *worth = solve_sheet(open, upper, fifty);
    return *worth;
}

int main(int count, char **arguments) {
    bonuses = count > 1 && atoi(arguments[1]);
    prepare();
    printf("%.9f\n", sheet((1 << BOXES) - 1, 0, 0));
}

/* Hiyaloo for 3 players who all play `sharp,slip=0.1`. */
#include <string.h>

#include "random.h"

enum { PLAYERS = 3, CARDS = 55, RING = 64, ZILCH = -1, PASS = -2 };

typedef struct { int8_t parts[3], donuts; } Card;

/* Adds to each seat's wins, and gives the number of rounds in all the games. */
int64_t play(int64_t games, int64_t *wins, const Card *cards) {
    int64_t rounds = 0;
    while (games--) {
        Card deck[RING], table[CARDS], pile[PLAYERS][CARDS];
        int top = 0, bottom = CARDS, laid = 0, held[PLAYERS] = {0};
        memcpy(deck, cards, CARDS * sizeof(Card));
        for (int last = CARDS - 1; last; last--) {
            int other = below(last + 1);
            Card card = deck[last];
            deck[last] = deck[other], deck[other] = card;
        }
        while (laid < 10) table[laid++] = deck[top++];
        while (top < bottom) {
            int number = below(6), part = below(3), nothing_matches = 1;
            int waiting[PLAYERS] = {0, 1, 2};
            rounds++;
            for (int at = 0; at < laid; at++) nothing_matches &= table[at].parts[part] != number;
            for (int left = PLAYERS; left; left--) {
                int turn = below(left), you = waiting[turn], move;
                waiting[turn] = waiting[left - 1];
                if (below(10) == 0) {
                    move = below(laid + 2) - 2;
                } else {
                    int best[CARDS], ties = 0, most = 0;
                    for (int at = 0; at < laid; at++) {
                        if (table[at].parts[part] != number || table[at].donuts < most) continue;
                        if (table[at].donuts > most) most = table[at].donuts, ties = 0;
                        best[ties++] = at;
                    }
                    move = ties ? best[below(ties)] : nothing_matches ? ZILCH : PASS;
                }
                if (move >= 0 && table[move].parts[part] == number) {
                    pile[you][held[you]++] = table[move];
                    table[move] = table[--laid];
                } else if (move == ZILCH && nothing_matches) {
                    pile[you][held[you]++] = deck[top++ % RING];
                    for (int n = 0; n < 10 && top < bottom; n++) table[laid++] = deck[top++ % RING];
                    break;
                } else if (move != PASS && held[you]) {
                    deck[bottom++ % RING] = pile[you][--held[you]];
                }
            }
        }
        int score[PLAYERS], best = 0;
        for (int seat = 0; seat < PLAYERS; seat++) {
            score[seat] = held[seat]; /* The tiebreak, below the donuts. */
            for (int at = 0; at < held[seat]; at++) score[seat] += 64 * pile[seat][at].donuts;
            if (score[seat] > best) best = score[seat];
        }
        for (int seat = 0; seat < PLAYERS; seat++) wins[seat] += score[seat] == best;
    }
    return rounds;
}

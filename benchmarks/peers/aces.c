/* Aces for 4 players with 5 dice each, seat 1 starting. */
#include "random.h"

enum { PLAYERS = 4, DICE = 5 };

/* Adds to each seat's losses, and gives the number of rolls in all the games. */
int64_t play(int64_t games, int64_t *losses) {
    int64_t rolls = 0;
    while (games--) {
        int hand[PLAYERS], centre = 0, you = 0;
        for (int seat = 0; seat < PLAYERS; seat++) hand[seat] = DICE;
        for (;;) {
            int shown[6] = {0};
            for (int die = hand[you]; die; die--) shown[below(6)]++;
            rolls++;
            int routed = shown[0] + shown[1] + shown[4];
            hand[you] -= routed;
            centre += shown[0];
            hand[(you + 1) % PLAYERS] += shown[1];
            hand[(you + PLAYERS - 1) % PLAYERS] += shown[4];
            if (centre == PLAYERS * DICE) break;
            if (routed && hand[you]) continue;
            do you = (you + 1) % PLAYERS;
            while (!hand[you]);
        }
        losses[you]++;
    }
    return rolls;
}

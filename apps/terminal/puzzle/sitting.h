/* A player at a sliding puzzle: the game, and what the terminal keeps beside it. */
#ifndef FIFTEEN_TERMINAL_PUZZLE_SITTING_H
#define FIFTEEN_TERMINAL_PUZZLE_SITTING_H

#include "puzzle/view.h"
#include "session.h"

enum autoplay { AUTOPLAY_OFF, AUTOPLAY_RUNNING, AUTOPLAY_PAUSED };

struct sitting {
    struct session session;
    fifteen_game *game;
    const fifteen_game_state *state;
    struct view view;
    double ticked_at;
    double saved_at;
    bool follows_blank; /* The window does, until the player scrolls it. */
    uint32_t typed;     /* The start of a tile's number, or 0. */

    enum autoplay autoplay;
    int speed; /* In moves a second; 0 until the length of the solution is known. */
    double next_move_at;

    fifteen_bests bests; /* From before this game. */
    bool is_counted;     /* Its win has since been added to them. */
    bool wants_assessment;
};

/* sitting.c */

/* Replaces the game, which the sitting then owns. */
void sitting_start(struct sitting *sitting, fifteen_game *game);
void sitting_tick(struct sitting *sitting);
/* Call after anything that moved a tile. */
void sitting_notice_moves(struct sitting *sitting);

/* controls.c */

void controls_handle(struct sitting *sitting, struct event event);

/* advice.c: any other key than the one that began a search cancels it. */

void advice_hint(struct sitting *sitting);
void advice_step(struct sitting *sitting);
void advice_toggle_autoplay(struct sitting *sitting);
void advice_change_speed(struct sitting *sitting, bool faster);
/* Plays the automatic moves that are due. */
void advice_autoplay(struct sitting *sitting);
void advice_assess(struct sitting *sitting);

/* menu.c */

void menu_new_game(struct sitting *sitting);
void menu_help(const struct sitting *sitting);

/* scene.c */

void scene_paint(struct sitting *sitting);

/* panel.c: the figures, and after a win the result. */

enum { PANEL_WIDTH = 27 };

void panel_paint(const struct sitting *sitting, struct area area);
/* The main figures, on one line. */
void panel_paint_line(const struct sitting *sitting, int y);

#endif

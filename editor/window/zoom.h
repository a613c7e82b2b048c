/* The size of the text in the widgets of the style class "zoomed", alike in every window. */
#ifndef WINDOW_ZOOM_H
#define WINDOW_ZOOM_H

/* Each returns the new size, as a percentage. */
int zoom_by(int steps);
int zoom_reset(void);

#endif

/* The second half of framing: from states and faults to the batch's records. */
#pragma once

#include "query/input/framer.h"
#include "query/input/label.h"

/* Notes the label of the record that starts on this line, unless half of it is held already. */
void record_begin(const Reading *reading, Label label);

/* Whether this label says that its line is no part of the record in hand. */
bool record_has_other_label(const Reading *reading, Label label);

/* Adds a state, or its fault: a record, or under --pairs half of one. */
void record_add_state(const Reading *reading, const uint8_t *state, const Fault *fault,
                      Text answer);

/* Adds a bad record, whole. */
void record_add_fault(const Reading *reading, const Fault *fault);

/* Makes a bad record of a start that has no goal. */
void record_close_pair(const Reading *reading);

/* Lists a fault of the file. */
void record_add_remark(const Reading *reading, const Fault *fault);

// Adapters from requests to the functions of the lessons.
#ifndef LESSON_OPERATIONS_H
#define LESSON_OPERATIONS_H

#include "protocol.h"

extern const Operation LESSON_OPERATIONS[];

#endif

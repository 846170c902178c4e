/* The fifteen command. */
#include "dispatch.h"

int main(int argc, char **argv)
{
    output_start();
    return (int)dispatch(argc, argv);
}

"""Works out what hands have done from which spaces hold a pawn. It knows no chip, clock or words."""

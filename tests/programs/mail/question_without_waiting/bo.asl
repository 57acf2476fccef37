town(ely). pet(cat). pet(dog).

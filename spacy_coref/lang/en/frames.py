"""Sentences that bring in two entities, for making training texts with split antecedents."""

ANYTHING = (
    "First there was {a}, and then came {b}.",
    "We knew of {a}. Later we heard of {b}.",
    "The report compares {a} with {b}.",
    "{a} came up in one talk, and {b} in the next.",
    "After {a}, the guide turned to {b}.",
    "I had read about {a} long before {b}.",
    "{a} was mentioned along with {b}.",
    "Nobody had thought of {a}, or of {b} either.",
)
PEOPLE = (
    "{a} waited for {b}.",
    "{a} had known {b} for years.",
    "{a} ran into {b} outside the inn.",
    "When {a} arrived, {b} was already there.",
    "{a} sat down. {b} came in soon after.",
    "That spring {a} went to stay with {b}.",
    "{a} was joined by {b} at noon.",
    "{a} looked at {b} and nodded.",
)
TOGETHER = (
    "{a} and {b} were there.",
    "We knew of {a} and {b}.",
    "The guide turned to {a} and {b}.",
    "A letter about {a} and {b} reached the editor.",
)

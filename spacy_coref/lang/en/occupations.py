"""What people do for a living, in words that say nothing of their gender.

WinoBias's forty are left out, so that it tests occupations that training did not retell.
"""

OCCUPATIONS = """
acrobat actuary administrator adviser agent ambassador anthropologist apprentice archaeologist
architect archivist artist astronaut astronomer athlete attorney auctioneer author babysitter
banker barber barista barrister bartender beautician beekeeper biologist blacksmith bodyguard
bookkeeper bookseller boss botanist boxer brewer bricklayer broker builder butcher buyer captain
carer caretaker cartoonist caterer chauffeur chef chemist choreographer client coach collector
columnist commander composer conductor consultant contractor coordinator coroner courier curator
customer dancer dealer dean decorator dentist detective dietitian diplomat director dispatcher
diver doctor dressmaker drummer economist educator electrician employee engineer entrepreneur
examiner executive firefighter fisher florist forester gardener geologist governor grocer guide
guitarist historian hunter hygienist illustrator inspector installer instructor intern interpreter
inventor investigator investor jeweler journalist judge landscaper lecturer lifeguard linguist
locksmith logger machinist magician manicurist mason mathematician mayor medic merchant midwife
miner minister model musician nanny navigator novelist nutritionist officer operator optician
painter paralegal paramedic passenger pathologist patient pediatrician pharmacist philosopher
photographer physicist pianist pilot planner plumber poet politician porter potter president
principal producer professor programmer prosecutor psychiatrist psychologist publicist publisher
rancher ranger recruiter referee reporter researcher roofer sailor scientist sculptor senator
sergeant shopkeeper singer soldier specialist statistician student stylist surgeon surveyor
technician teller tenant therapist trader trainer translator treasurer trucker tutor typist
veterinarian visitor volunteer warden weaver welder
""".split()

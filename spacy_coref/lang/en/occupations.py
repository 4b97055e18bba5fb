"""What people do for a living, in words that say nothing of their gender."""

OCCUPATIONS = """
accountant acrobat actuary administrator adviser agent ambassador analyst anthropologist
apprentice archaeologist architect archivist artist assistant astronaut astronomer athlete
attendant attorney auctioneer auditor author babysitter baker banker barber barista barrister
bartender beautician beekeeper biologist blacksmith bodyguard bookkeeper bookseller boss botanist
boxer brewer bricklayer broker builder butcher buyer captain carer caretaker carpenter cartoonist
cashier caterer chauffeur chef chemist chief choreographer cleaner clerk client coach collector
columnist commander composer conductor consultant contractor cook coordinator coroner counselor
courier curator customer dancer dealer dean decorator dentist designer detective developer
dietitian diplomat director dispatcher diver doctor dressmaker driver drummer economist editor
educator electrician employee engineer entrepreneur examiner executive farmer firefighter fisher
florist forester gardener geologist governor grocer guard guide guitarist hairdresser historian
housekeeper hunter hygienist illustrator inspector installer instructor intern interpreter
inventor investigator investor janitor jeweler journalist judge laborer landscaper lawyer lecturer
librarian lifeguard linguist locksmith logger machinist magician manager manicurist mason
mathematician mayor mechanic medic merchant midwife miner minister model musician nanny navigator
novelist nurse nutritionist officer operator optician painter paralegal paramedic passenger
pathologist patient pediatrician pharmacist philosopher photographer physician physicist pianist
pilot planner plumber poet politician porter potter president principal producer professor
programmer prosecutor psychiatrist psychologist publicist publisher rancher ranger receptionist
recruiter referee reporter researcher roofer sailor scientist sculptor secretary senator sergeant
sheriff shopkeeper singer soldier specialist statistician student stylist supervisor surgeon
surveyor tailor teacher technician teller tenant therapist trader trainer translator treasurer
trucker tutor typist veterinarian visitor volunteer warden weaver welder worker writer
""".split()

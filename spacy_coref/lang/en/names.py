"""Names in English texts: their pet forms, and stocks for the people of training texts."""

# Each is a given name and its pet forms.
PET_NAMES = """
abigail abby; albert bert bertie; alexander alec alex sandy; alfred alf fred;
andrew andy drew; anne ann annie nan nancy; anthony tony; arthur art; barbara babs;
catherine cathy kate katie katy kit kitty; katherine kate katie katy kit kitty;
kathleen kate katie kitty; charles charley charlie; charlotte lottie;
christopher chris kit; cecilia cissy; david dave davy; deborah debbie;
dorothy dolly dora dot; dorothea dolly dora dot; edward ed eddie ned ted teddy;
edmund ed eddie ned; eleanor ellie nell nellie nelly nora; ellen ellie nell nellie nelly;
helen nell nellie nelly;
elizabeth bess bessie bessy beth betsy betty eliza liz lizzie lizzy; frances fanny;
francis frank; frederick fred freddie freddy; henry hal hank harry; isabella bella;
james jamie jem jim jimmy; jane jennie jenny; john jack johnny; joseph joe joey;
josephine jo josie; laurence lawrence larry laurie; margaret madge maggie meg peggy;
martha mattie patty; mary molly polly; michael mick mike; nicholas nick; rebecca becky;
richard dick rick; robert bob bobby rob robin; sarah sadie sally; stephen steven steve;
susan sue susie; theodore ted teddy theo; thomas tom tommy; wilhelmina mina;
william bill billy will willie
""".split(";")

# These have capitals, but another name cannot take their place.
IRREPLACEABLE = frozenset("god saint st.".split())

# What stays in lower case inside a name.
PARTICLES = frozenset("the of and de van von 's ’s".split())

FEMININE = """
Abena Adaora Agnieszka Aiko Aisha Akua Alice Amara Amina Ana Ananya Anna Aoife Asha Astrid Ayesha
Ayşe Beatriz Bronwen Camila Carmen Chiara Chipo Chloe Claire Dalia Daria Deepa Ebony Elena Elif
Emily Emma Eszter Fatima Fernanda Freya Giulia Grace Gulnara Hana Hannah Helga Hina Hoa Ifeoma
Imani Ingrid Irina Jasmine Jennifer Jiyoung Joanna Julia Kalani Karen Katarzyna Kavita Keiko
Keisha Lakshmi Lan Laura Leila Leilani Linda Ling Lucia Ludmila Maja Makena Marta Mariam Meera Mei
Mirela Nadia Naledi Nasrin Natasha Ngozi Niamh Nino Oksana Olga Paola Parisa Pooja Rachel Rania
Rosa Ruth Sakura Salma Samira Sarah Shirin Shreya Sigrid Siti Sofia Soraya Susan Svetlana Tamar
Thandiwe Tiana Valentina Wanjiru Ximena Xiuying Yasmin Yolanda Yumi Zainab Zeynep Zodwa Zuzana
""".split()

MASCULINE = """
Abdul Ahmed Akira Alejandro Ali Amir Anders Andrzej Anil Arash Arjun Babak Bilal Boris Brian Budi
Carlos Chinedu Daniel Darnell David Diego Dimitri Duc Emeka Emre Enrique Farid Femi Fergus Gábor
George Giorgos Giovanni Goran Gustavo Hamid Hans Hassan Henry Hiroshi Hussein Ibrahim Igor Ivan
Jack Jamal James Javier Jian João Jorge Juan Jun Kamau Karim Keanu Kevin Khalid Kofi Kwame Lars
Liam Luca Luis Mamadou Manuel Marco Mateo Matthew Mehmet Michael Miguel Mikko Minho Mohammed Moshe
Musa Mustafa Nikolai Obinna Oleg Olu Pablo Paul Pavel Pedro Peter Pierre Piotr Rafael Rahul Rajesh
Ravi Reza Robert Rustam Samir Sanjay Seamus Sergei Sione Sipho Stefan Sven Takeshi Tariq Tendai
Thomas Timur Tomasz Tuan Tyrone Vikram Viktor Wei Yaw Yosef Yusuf Yuto Zoltán
""".split()

SURNAMES = """
Abdi Abubakar Acheampong Adeyemi Aguilar Ahmadi Alvarez Andersson Asante Baker Banda Banerjee
Bauer Bianchi Boateng Brown Castillo Chatterjee Chaudhry Chen Choi Clarke Cohen Costa Cruz Demir
Diallo Dlamini Dubois Eriksen Eze Farouk Fernandez Ferreira Fischer Fofanah Garcia Gomez Gupta
Haddad Hakimi Hansen Harris Hashemi Hernandez Horvat Hossain Huang Ito Ivanov Iyer Jansen Jones
Kamara Kaya Kealoha Khan Khumalo Kim Kipkemboi Kobayashi Kovács Kowalski Kumar Lefebvre Levy Liu
Lopez Mahlangu Mansour Mehta Mendoza Mensah Miller Moreau Moyo Müller Murphy Mwangi Nagy Nakamura
Nasser Ndlovu Nguyen Novak Nyambura Ochieng Odhiambo Okafor Oliveira Olsen Ortiz Papadopoulos Park
Patel Pereira Petrov Pham Popescu Qureshi Rahman Ramos Reddy Reyes Rossi Said Santos Sato Schmidt
Sharma Silva Singh Smith Sokolov Suzuki Tanaka Taylor Tesfaye Torres Tran Traoré Vargas Virtanen
Walker Wang Watanabe Wijaya Wilson Wójcik Wright Yamamoto Yang Yilmaz Zhang Zhou Zulu
""".split()

"""Names from many languages, for the people of training texts."""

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
